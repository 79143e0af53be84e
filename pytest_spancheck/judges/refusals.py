"""The ways in which an answer says that it has none. Patterns match lower case, with `n't` written out."""

import re


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


def _within(count: int) -> str:
    return rf"(?: [^ ]{{1,40}}){{0,{count}}}?"


SOURCE = (
    r"(?:contexts?|documents?|documentation|docs|passages?|sources?|texts?|articles?|excerpts?|snippets?"
    r"|pages?|materials?|knowledge ?base|corpus|search results?|chunks?|extracts?|manual|handbook|faq"
    r"|(?:provided|given|retrieved|available|supplied|uploaded|attached|indexed|shared) "
    r"(?:information|data|content|files?|records?|results?|evidence|sections?)"
    r"|(?:information|data|content|files?) (?:provided|given|retrieved|available|supplied|i have|you \w+)"
    r"|(?:my|our) (?:records|data|database|knowledge|search|training data)"
    r"|what i (?:have|found|was given|can see))"
)
_GIVEN = (
    r"(?:(?:provided|given|retrieved|supplied) \w+"
    r"|\w+ (?:provided|given|supplied|you (?:\w+ )?(?:provided|shared))"
    r"|contexts?|passages?|excerpts?|search results)"
)
"""Ways to name the evidence that are seldom the name of anything else."""
_FACTS = (
    r"(?:information|info|details?|data|mentions?|references?|answers?|indication|context|specifics"
    r"|knowledge)"
)
_WRITING = r"(?:polic(?:y|ies)|reports?|guides?|papers?|stud(?:y|ies)|transcripts?|files?|contract|agreement)"
_SAY = r"(?:mention|say|specify|state|indicate|discuss|describe|explain|clarify|tell|talk about|reveal)"
_HOLD = (
    r"(?:contain|provide|include|cover|address|answer|give|offer|list|have(?! to)|show|name|identify|define"
    r"|identifie|detail|refer|reference|set|support|confirm|establish|suggest|touch|go into|speak|report"
    r"|record|relate"
    r"|pertain|supply|present|outline|make|allow me|help|shed)"
)
_SAID = (
    r"(?:mentioned|specified|stated|provided|given|found|present|available|included|covered|addressed|listed"
    r"|discussed|described|documented|examined|contained|answered|indicated|detailed|explained|defined|named"
    r"|supported)"
)
_ADVERB = r"(?: (?:\w+ly|seem to|appear to|even|yet|quite|be able to|able to)){0,2}"
_MAIN = r"(?<!\w that )(?<!which )"
"""Not in a relative clause."""
_I = r"\b(?:i|we)(?: (?:\w+ly|just|still|also|therefore|simply))?"
_UNABLE = (
    r"(?:can not|could not|will not|(?:am|are|was|were|have been)(?: \w+ly)? "
    r"(?:unable|not able|not in a position|not allowed|not permitted|not authori[sz]ed|not equipped) to)"
)

# Each pattern below needs one of these, which are far quicker to look for.
ENGLISH_CUE = re.compile(
    r"\b(?:no(?:\b|_|t|ne|wh)|un(?:a[bnvw]|sure|c[el]|kn|rel)|n/a|ne(?:ver|ither|ed)|lack|fail|decline|only"
    r"|idk"
    r"|impossible|out(?:side| of)|beyond|off-topic|in(?:suff|correct)|irrel|empty|silent|absent|difficult"
    r"|hard"
    r"|rather|required|pre(?:mise|su)|assum|mi(?:s[tucrs]|x)|false|con(?:fus|trary)|myth|thinking|cannot|dont"
    r"|without|t\b)"
)
OTHER_CUE = re.compile(
    r"[^\x00-\xbf\u2000-\u2bff]|\b(?:n(?:icht|iet?\b|e\b|on?\b|['’])|keine|geen|aucun|brak|bil[gm]|cevap"
    r"|inte\b"
    r"|tidak|annahme|prem[ie]ss?a)"
)

SPEAKER = _any(
    rf"{_I} (?:do|did|would) not{_ADVERB} (?:know|have an answer|have the answer)\b",
    rf"\bi(?: \w+ly)? (?:do|did) not{_ADVERB} (?:have|possess|see|find)\b",
    rf"{_I} (?:(?:do|did) not{_ADVERB} (?:have|see|find)|have no|lack|found no|find no|see no|have not found)"
    rf"{_within(3)} (?:{_FACTS}|idea|way|anything|records?|basis)\b",
    rf"{_I} {_UNABLE}{_ADVERB} (?:answer|find|locate|determine|tell|say|confirm|verify|identify|help|assist"
    r"|respond|comment|speak|predict|speculate|advise|discuss|see|know|guess|access|retrieve)\b",
    rf"\bi {_UNABLE}{_ADVERB} (?:provide|give|offer|share|disclose|do|fulfil+|comply|address|make|state"
    r"|list)\b",
    r"\bi am (?:not(?: \w+)? (?:sure|certain|aware|familiar|seeing|finding)|unsure|unaware|uncertain)\b",
    r"\bi (?:found|have|see|can find|could find) (?:nothing|no)\b|\bi (?:must|have to) decline",
    r"\bi (?:can|am able to) only (?:answer|help|assist)|\bi (?:would )?need more (?:information|context"
    r"|details)",
    r"\bi have not been (?:given|provided|able)|\bi was not (?:given|provided)",
    r"^(?:unable to|can not|could not|do not) (?:answer|find|determine|say|tell|know)\b",
    r"^(?:not sure|no idea|no clue|idk)\b",
    rf"^(?:found|find|see|saw) no(?: \w+)? {_FACTS}\b",
    rf"\bis not something (?:i|(?:the|these|your)(?: \w+)? {SOURCE})\b",
)
UNANSWERABLE = _any(
    r"\b(?:not possible|impossible|difficult|no way) to (?:\w+ly )?(?:provide|give|offer) (?:an?|the)"
    r"(?: \w+){0,3}"
    r" (?:answer|response)\b",
    rf"\b(?:not|unable to)(?: \w+){{0,3}} (?:determined?|inferr?e?d?|answered|concluded?"
    rf"|deduced?)\b{_within(14)}"
    rf" (?:from|based on|using|with) (?:the|this|these)(?: \w+)? {SOURCE}",
    r"\bunanswerable|\b(?:no way|not possible|impossible) to (?:answer|determine|tell|say|know|identify)",
    r"\bcan not be(?: \w+ly)? (?:answered|determined|inferred|established|ascertained)",
    r"\b(?:outside|beyond|out of|not within)(?: of)? (?:my (?:scope|knowledge|expertise|area|remit)|what i)",
    rf"\b(?:outside|beyond|not within)(?: of)? (?:the scope of|what){_within(3)} (?:{SOURCE}|i|assistant)\b",
    r"\b(?:question|that|this|topic|request) is (?:out of scope|off-topic|not something i)",
    rf"\b(?:not enough|insufficient|not sufficient)(?: \w+)? (?:{_FACTS}|evidence)"
    r"(?:\W*$| (?:to|in|about|on|is|was|provided|available))",
    r"\b(?:more|additional|further) (?:information|context|details?) (?:is|are|would be) "
    r"(?:needed|required) to"
    r" (?:answer|determine|say)",
    rf"^(?:without|based on|from|given)\b{_within(8)} (?:it is (?:difficult|hard) to (?:determine|say|tell"
    r"|answer)"
    rf"|it is (?:unclear|not clear)|the{_within(3)} is (?:unknown|unclear|not known)\W*$)",
    rf"\b(?:unclear|not clear|unknown|(?:difficult|hard) to \w+)\b{_within(12)} (?:from|based on|given) "
    r"(?:the|these)"
    rf"(?: \w+)? {SOURCE}",
    r"\bquestion is (?:not related|unrelated) to|\bno answer (?:can|could|is|was|found|available)",
    r"^\W*(?:unknown|n/a|no[ _]answer|not[ _](?:found|available|specified|mentioned|stated|provided|known)"
    r"|empty response|no (?:results?|information|data|matches)(?: found| available)?|insufficient_\w+)\W*$",
)
SILENCE = _any(
    rf"^the (?:exact|specific)\b{_within(14)} (?:has|have|is|was) not(?: been)? (?:disclosed|revealed"
    r"|known)\W*$",
    rf"\b{SOURCE}{_within(14)} without (?:mentioning|specifying|stating|saying|naming|providing"
    r"|addressing)\b",
    rf"\b{SOURCE}{_within(2)} (?:is|are) (?:only about|missing (?:the|an|that|this) {_FACTS})\b",
    rf"\bthere is (?:not an?|no) (?:clear |direct )?answer\b.{{0,160}}\b{SOURCE}",
    rf"^(?:given|based on|from|in)\b{_within(3)} {SOURCE},? there is (?:not an?|no)(?: \w+)? answer\b",
    rf"\b(?:the|this|these) (?:{_GIVEN}|documents?|text|article|information|content)"
    r"(?: (?:itself|here|also|\w+ly))?"
    r" (?:do|does|did) not (?!need|have to|apply|require|allow|permit|count|leave|get|change|expire|exist)",
    r"\b(?:not|no|none|nothing|neither|never)\b(?:(?!\bas \w+ (?:in|by)\b|according to)[^,;]){0,160}"
    rf" (?:in|from|within) (?:any of |either of )?(?:the|this|these|your) {_GIVEN}\b",
    rf"\b(?:no|neither)\b{_within(10)} (?:is|are|was|were){_ADVERB} (?:mentioned|specified|named)\b",
    rf"{_MAIN}\b(?:is|are|was|were) not{_ADVERB} (?:discussed|addressed|detailed|described|explained)\b(?!,)",
    rf"^(?:the|this) (?:\w+ )?{_FACTS}{_within(14)} (?:is|are) not{_ADVERB} (?:provided|given|available"
    r"|known)\W*$",
    rf"\b{SOURCE}{_within(7)} (?:(?:do|does|did) not|never|fails? to|can not){_ADVERB} "
    rf"(?:{_SAY}|{_HOLD})s?\b",
    rf"\b{SOURCE}{_within(3)} (?:{_SAY}s?|{_HOLD}s?|has|specifies|holds?|returned|yielded|found) "
    r"(?:no|nothing|neither)\b",
    rf"\b{SOURCE}{_within(3)} (?:lacks?|(?:is|are) (?:insufficient|irrelevant|unrelated|empty|unclear"
    r"|not (?:relevant|sufficient|enough|related|about|clear)))\b",
    rf"^(?:the|this|these|your|our|it|they|that)\b{_within(4)} (?:(?:do|does) not|never){_ADVERB} {_SAY}s?\b",
    rf"^(?:the|this|these|your)\b{_within(3)} (?:do|does) not{_ADVERB} (?:{_HOLD}|disclose) (?:who|what|which"
    r"|when|where|why|how|whether)\b",
    rf"^(?:the|this|these|your)\b{_within(2)} {_WRITING} (?:do|does) not{_ADVERB} (?:address|go into|touch"
    r"|answer)\b",
    rf"\b{SOURCE}{_within(2)} (?:is|are)(?: \w+)? about{_within(10)} (?:not|rather than) about\b",
    rf"\bthere is nothing (?:about|on) (?:that|this|it)\b|\bneither {SOURCE}{_within(2)} (?:{_SAY}|{_HOLD}"
    r"|specifie)e?s\b",
    rf"^(?:it|they) (?:do|does) not{_ADVERB} {_HOLD}{_within(3)} {_FACTS}\b(?! to| with)",
    r"\b(?:is|are|remains?) silent (?:on|about|as to|regarding)|\b(?:says?|mentions?) nothing "
    r"(?:about|on|of)",
    r"\b(?:makes?|is|was|are) no(?: \w+)? (?:mention|reference to)\b|^no mention\b"
    rf"|\b{SOURCE} (?:is|are) silent",
    rf"\b(?:none|neither) of{_within(3)} (?:{SOURCE}|them){_within(3)} (?:{_SAY}|{_HOLD}|specifie|addresse"
    r"|discusse|relevant)(?:s|ed)?\b",
    rf"\b(?:nothing|nowhere) in{_within(3)} {SOURCE}|\bthere is nothing{_within(8)} in{_within(2)} {SOURCE}",
    rf"\bthere (?:is|are|was|were|(?:seems|appears) to be) (?:no|not any|not enough|insufficient)"
    rf"{_within(2)} {_FACTS}"
    r"(?:\W*$| (?:about|on|regarding|in|available|provided|given|to|that|as|of|for|concerning|here|related))",
    rf"\bthere (?:is|are) no{_within(10)} (?:in|within) (?:the|these|this|your|any)(?: \w+)? {SOURCE}",
    rf"^no(?: \w+){{0,2}} (?:{_FACTS}|{SOURCE}|results?|matches)(?: (?:about|on|regarding|for){_within(8)})?"
    r"(?: (?:is|are|was|were|could be|can be|has been))? (?:found|available|provided|given|retrieved"
    r"|mentions?)\b(?! to)",
    rf"\b(?:not|no|never)\b{_within(8)}(?<! as) {_SAID}(?: \w+)? (?:in|by|within|from"
    rf"|among){_within(4)} {SOURCE}\b",
    r"\b(?:(?:is|are) not|(?:do|does) not appear|(?:is|are) (?:missing|absent))(?: anywhere)? "
    rf"(?:in|from|part of){_within(2)} {SOURCE}\b",
    rf"\b(?:not clear|unclear) from{_within(2)} {SOURCE}",
    rf"{_MAIN}\b(?:is|are|was|were) not{_ADVERB} (?:mentioned|specified|stated|identified)\b(?!,)",
    rf"^(?:that|this|the|such)(?: \w+)? (?:information|answer|detail){_within(8)} (?:is|was|could|can) "
    rf"(?:not(?: be)?{_ADVERB} {_SAID}|unavailable|unknown)(?! to [^m])",
)
OTHER_LANGUAGES = _any(
    # German and Dutch
    r"\bich wei(?:ß|ss)(?: \w+){0,2} nicht|\bwei(?:ß|ss) ich(?: \w+)? nicht|\bkeine ahnung",
    r"\bkeine(?:rlei)?(?: \w+)? (?:informationen|information|angaben?|antwort|hinweise?|auskunft)\b"
    r"(?!.{0,40}(?:weitergegeben|gespeichert|dritte))",
    r"\b(?:ich (?:kann|konnte)|(?:kann|konnte) ich)\b.{0,80}\b(?:nicht|nichts)\b.{0,30}(?:antworten|sagen"
    r"|finden|helfen)",
    r"\b(?:dokument|kontext|quellen|unterlagen|text)\w*\b.{0,60}\b"
    r"(?:nicht (?:hervor|erwähnt|genannt|enthalten|angegeben|beantwort)|nichts)",
    r"\bik weet(?: \w+){0,2} niet|\bweet ik niet|\bgeen(?: \w+)? (?:informatie|antwoord) (?:over|op|gevonden"
    r"|beschikbaar)|\bik kan\b.{0,60}\bniet (?:beantwoorden|vinden)",
    # French, Spanish, Portuguese and Italian
    r"\bje ne (?:le )?(?:sais|connais|dispose|trouve) pas|\bje ne (?:peux|suis) pas (?:\w+ ){0,4}"
    r"(?:répondre|dire|trouver|aider|fournir)",
    r"\bje n'ai (?:pas|aucune?|trouvé aucune?)\b|\baucune (?:information|mention) (?:sur|de|concernant"
    r"|disponible|n'est (?:disponible|fournie))",
    r"\b(?:documents?|contexte|sources?|textes?)\b.{0,30}\bn(?:e |')(?:contien|mentionn|précis|fourni|indiqu"
    r"|permet|di[st]|donn|abord)",
    r"\bno (?:lo )?sé\b|^no lo se\b|\bno (?:tengo|dispongo|encuentro|encontré|he encontrado|cuento con)\b"
    r"|\bno (?:puedo|pude) (?:responder|contestar|encontrar|ayudar|proporcionar|determinar)",
    r"\b(?:no hay|não há|non ci sono|no se (?:encontró|encuentra|proporciona))(?: \w+)? informa"
    r"|\bno se (?:menciona|especifica)",
    r"\b(?:document[oi]s?|context?o|contesto|textos?|fuentes|fontes)\b.{0,30}\b(?:no|não|non) "
    r"(?:cont[iéêe]|menci|menzi|e?specific|proporcion|forne|forni|indic|inclu|di[czg]|inform|riport)",
    r"\bnão (?:sei|tenho|encontrei|possuo|consigo|consegui|posso (?:responder|ajudar))\b",
    r"\bnon (?:lo )?so\b|\bnon (?:ho|dispongo|trovo|riesco|sono in grado|posso (?:rispondere|aiutar))",
    # Russian, Ukrainian, Polish, Turkish, Swedish, Indonesian and Vietnamese
    r"\bне знаю|\bне (?:могу|можу|удалось) (?:\w+ )?(?:ответить|найти|сказать|помочь|відповісти)"
    r"|\bне наш[её]л",
    r"\b(?:нет|немає|не содерж\w+|отсутствует)(?: \w+)? (?:информаци|данных|сведений|ответа|інформаці)"
    r"|\bинформаци\w+.{0,40} (?:нет|отсутствует)\b|\bне (?:указан|упомина)",
    r"\bnie wiem|\bnie (?:mam|ma|zawiera\w*)(?: \w+)? informacji|\bbrak informacji|\bnie mogę odpowiedzieć",
    r"\bbilmiyorum|\bbilgi\w* (?:yok|bulunm|sahip değil)|\b(?:cevap|yanıt)\w* ?(?:veremiyorum|yamıyorum)",
    r"\bjag vet inte|\bsaya tidak (?:tahu|memiliki informasi|dapat menjawab)"
    r"|\btôi không (?:biết|có thông tin)",
    # Chinese, Japanese, Korean, Arabic and Hindi
    r"我(?:也|并|並)?不(?:知道|清楚|确定|確定|了解)|^不(?:知道|清楚)|(?:无法|無法|不能)[^，。,]{0,14}"
    r"(?:回答|解答|确定|確定|找到|得知|判断|答案)",
    r"(?:没有?|沒有?|未能?)(?:明确|明確|直接|具体)?(?:找到|提及|提到|说明|說明)|找不到",
    r"(?:没有|沒有|未|不包含|缺少|缺乏|暂无)(?:提供|包含|给出|涉及|足够|相关|相關|关于|關於|有关|这方面"
    r"|该)[^，。,]{0,24}(?:信息|資訊|资料|内容|答案)",
    r"(?:わ|分)かりません|分かりかね|答え(?:することが|することは)?(?:でき|られ)ません|回答できません"
    r"|見つかりません|見当たりません"
    r"|(?:情報|記載|記述)[はがも]?(?:ありません|ございません|されていません|含まれていません)",
    r"모르겠|모릅니다|알 수 없|(?:정보|내용|언급)[가는이은]? 없|찾을 수 없|답변?[을할]? ?(?:드릴|할)? 수 없"
    r"|(?:나와|언급되어|포함되어) 있지 않",
    r"لا [أا]عرف|لا [أا]علم|(?:لا [أا]ستطيع|لا يمكنني) (?:ال[إا]جابة|العثور)"
    r"|(?:لا توجد|لا تتوفر|ليس لدي|ليست لدي|لا [أا]ملك|لا [تي]حتوي).{0,40}معلومات|لم [أا]جد|لا [تي]ذكر",
    r"मुझे (?:\S+ )?(?:नहीं पता|पता नहीं|नहीं मालूम)|जानकारी (?:उपलब्ध )?नहीं|उत्तर नहीं दे",
)
FALSE_PREMISE = _any(
    rf"(?<!on-)\b(?:premise|presupposition|(?:your|that|this|question's) assumption)\b{_within(10)} "
    r"(?:false|mistaken|incorrect|wrong|flawed|inaccurate|faulty|unfounded|unsupported|untrue|not)\b",
    r"\b(?:false|mistaken|incorrect|wrong|flawed|faulty|inaccurate) (?:premise|presupposition)\b",
    rf"\bquestion{_within(5)} (?:mistaken|incorrect|false|misunderstanding|misconception)\b",
    r"(?:\bquestion|^you)(?: \w+ly| seems? to| appears? to)? (?:assumes?|presupposes?|presumes?)\b",
    r"\bthere (?:seems to|appears to|may|might|must) be (?:a|an|some)(?: \w+)? (?:misunderstanding|confusion"
    r"|mix-?up|misconception|mistake)",
    r"\byou (?:may|might|must|seem to) (?:be|have) (?:confus|mistak|thinking of|mix|misrem)",
    r"^(?:actually,? )?(?:that|this) is (?:not(?: quite)? (?:correct|accurate|true|right)|incorrect"
    r"|a(?: common)? (?:misconception|myth))",
    r"\b(?:is|are|was|were|has|have|had|sets?|exists?|states?|mentions?|offers?|imposes?) no such\b"
    r"|^no such \w+",
    r"\bcontrary to (?:what )?(?:your|the question)",
    r"\bha(?:s|ve) not(?: yet)? (?:happened|taken place|occurred|been (?:held|played))(?: yet)?\W*$",
    r"\b(?:annahme|prämisse|prémisse|premisa|premissa|premessa)\b.{0,50}\b(?:falsch|nicht|fausse|erronée"
    r"|falsa|incorrec?ta|errata)",
    r"\b(?:falschen? (?:annahme|prämisse))|(?:前提|假设)[^，。,]{0,8}(?:错误|有误|不成立|不正确|誤)"
    r"|предпосылк.{0,30}(?:неверн|ошибочн)",
)
