"""Seeded text of made-up words, in which no sentence repeats."""

import random

_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprst" for vowel in "aeiou"]


def prose(sentences, seed=0):
    chance = random.Random(seed)

    def word():
        return "".join(chance.choices(_SYLLABLES, k=chance.randint(1, 4)))

    def sentence():
        return " ".join(word() for _ in range(chance.randint(5, 12))).capitalize() + "."

    return "".join(sentence() + chance.choice([" ", " ", " ", "\n\n"]) for _ in range(sentences)).strip()
