defaults: {archetype: lookup}
cases:
  - id: day-price
    question: What does a city bike cost for a day?
    anchors: {doc: rentals.md, quote: A city bike costs 12 euros for a whole day}
    contains: 12 euros

  - id: deposit
    question: How much is the deposit?
    anchors: {doc: rentals.md, quote: a deposit of 100 euros on your card until the bike is back}
    contains: 100 euros

  - id: cancelling
    question: Can I cancel my booking?
    anchors: {doc: rentals.md, quote: cancelled without a fee up to 24 hours before the rental starts}
    answer: up to 24 hours before

  - id: flat-tyre
    question: What do I do about a flat tyre?
    anchors: {doc: trouble.md, quote: call the number on the frame and a mechanic will reach you}
    sources: trouble.md

  - id: theft
    question: What do I pay if the bike is stolen?
    anchors: {doc: trouble.md, quote: you pay at most 150 euros if it was locked}
    contains: 150 euros

  - id: canoes
    question: Do you sell canoes?
    archetype: off_corpus
    abstain: true
