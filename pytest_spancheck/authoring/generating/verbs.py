"""The English verbs that questions can be built on, with their forms."""

import re

_REGULAR = """
abort accept access achieve acquire activate add adjust adopt affect allocate allow amount analyze announce
appeal appear append apply appoint approve arrive ask assemble assign associate attach attack attempt attend
authenticate average avoid award base bill block board book bump bundle cache calculate call cancel capture
carry cause change charge check claim clean clear click clone close collect combine compare compile complete
compose compress comprise compute configure confirm connect consist constrain construct consume contact
contain continue contribute convert copy count cover create customize debug declare decline decode decrease
decrypt default define delete deliver deny depart depend deploy describe deserialize design destroy detect
determine develop die direct disable disallow discard discover dispatch display distribute divide download
drop dump earn edit emit employ enable encode encrypt end enroll ensure enter escape establish estimate
evaluate exceed exclude execute exit expand expect expire export expose extend extract fail fetch file fill
filter finish fix flatten flush follow force form format found generate grant group guess handle headquarter
identify ignore implement import improve include increase incur indicate infer inherit initialize insert
inspect install introduce invent invoke involve issue iterate join kill last launch limit list listen load
locate lock log look maintain manage map mark match measure merge migrate modify mount move navigate need
normalize notify obtain occur offer omit open operate opt override own parse pass patch perform persist pick
pin place play pop populate prefer prepare prevent print process produce prompt protect provide prune
publish purchase push qualify query raise reach rebuild receive recognize record redirect reduce refer
refresh refund refuse register reimburse reinstall reject release remain remove rename render renew replace
report represent repurchase request require reserve resolve respect respond restart restore result retain
retrieve retry return reveal review revoke sail sample save scan schedule score search select serialize
serve share ship show sign silence skip sort specify start stay stop store stream strip submit suggest
supply support suppress switch sync test total track transfer transform translate travel treat trigger
truncate try turn uninstall unlock unpack unsubscribe update upgrade upload use validate verify view visit
wait walk want warn weigh work wrap yield
"""
_IRREGULAR = """
bear/bore/born become/became/become begin/began/begun bind/bound/bound break/broke/broken
bring/brought/brought build/built/built buy/bought/bought choose/chose/chosen come/came/come cost/cost/cost
cut/cut/cut draw/drew/drawn fall/fell/fallen find/found/found get/got/got give/gave/given go/went/gone
grow/grew/grown have/had/had hide/hid/hidden hold/held/held keep/kept/kept know/knew/known lead/led/led
leave/left/left let/let/let lose/lost/lost make/made/made mean/meant/meant meet/met/met
override/overrode/overridden pay/paid/paid put/put/put read/read/read reset/reset/reset rise/rose/risen
run/ran/run say/said/said see/saw/seen sell/sold/sold send/sent/sent set/set/set show/showed/shown
spend/spent/spent split/split/split take/took/taken tell/told/told think/thought/thought throw/threw/thrown
win/won/won write/wrote/written
"""


def third_person(verb: str) -> str:
    """`copies` for `copy`."""
    if verb == "have":
        return "has"
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("s", "sh", "ch", "x", "z", "o")) else "s")


def _past_spellings(verb: str) -> list[str]:
    return [verb[:-1] + "ied", verb.removesuffix("e") + "ed", verb + verb[-1] + "ed"]


_FORMS = [entry.split("/") for entry in _IRREGULAR.split()]
_REGULAR_PAST = {past: verb for verb in _REGULAR.split() for past in _past_spellings(verb)}

BASE = frozenset([*_REGULAR.split(), *(forms[0] for forms in _FORMS)])
PRESENT = {third_person(verb): verb for verb in BASE}
"""The base form of each third-person form; `PAST` and `PARTICIPLE` likewise."""
PAST = _REGULAR_PAST | {past: verb for verb, past, _ in _FORMS}
PARTICIPLE = _REGULAR_PAST | {participle: verb for verb, _, participle in _FORMS}
