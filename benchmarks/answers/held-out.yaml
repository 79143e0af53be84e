# Correct answers with true citations, written and labelled by a language model. Never tune on these.
# tuning.yaml describes the format.
- question: What does Original Medicare leave out?
  chunks: [medicare.md#Nursing care, medicare.md#The four parts]
  quotes: [leaves out routine dental care and hearing aids]
  answer: |
    ## Gaps in Original Medicare

    1. **Custodial care.** Everyday help such as bathing isn't paid for when it's all you need [1].
    2. **Teeth and ears.** Routine dental care and hearing aids are not covered [1].
    3. **Pharmacy.** Outpatient prescriptions require a separate Part D plan [2].

    Skilled nursing stops after day 100 [1].
- question: I turn 65 in June. When is my enrollment window?
  chunks: [medicare.md#Enrollment]
  quotes: [the three months before the month of the 65th birthday]
  answer: |
    Your Initial Enrollment Period runs from **March 1 to September 30** [1].

    - Before: March, April, May [1]
    - Birthday month: June
    - After: July, August, September [1]

    A full year's delay would add 10% to your premium [1].
- question: Who runs Medicare and when did it start?
  chunks: [medicare.md]
  quotes: [signed into law in 1965, run by the Centers for Medicare & Medicaid Services]
  answer: |
    - **Administrator:** CMS, a federal agency [1]
    - **Created:** 1965, as Title 18 of the Social Security Act [1]

    That makes the program 60 years old in 2025 [1]. Unlike Medicaid, it isn't means-tested [1].
- question: Can I switch to Medicare Advantage in January?
  chunks: [medicare.md#Enrollment]
  quotes: [runs from October 15 to December 7]
  answer: |
    The annual open enrollment will have closed by then [1].

    **Dates:** 15 October – 7 December, a little under eight weeks [1].

    **What you can do in it**
    - Swap drug plans [1]
    - Join or leave an Advantage plan [1]
- question: Does the minimum necessary rule apply between doctors?
  chunks: [hipaa.md#The Privacy Rule]
  quotes: [does not apply to disclosures to a provider for treatment]
  answer: |
    No. Clinicians treating a patient can share the whole record [1].

    | Purpose | Limited? |
    |---|---|
    | Treatment | No [1] |
    | Billing | Yes [1] |

    The standard does apply to disclosures to a plan for payment [1].
- question: How do I correct an error in my medical record?
  chunks: [hipaa.md#Patients' rights]
  quotes: [must get a response within 60 days]
  answer: |
    You have a right to request an amendment [1].

    1. Get a copy first; this should take no more than a month [1].
    2. Point out the mistake.
    3. Wait for the reply, due in 60 days [1].

    Copying may carry a modest charge [1].
- question: A breach hit 120 people. Who do we tell?
  chunks: [hipaa.md#Breaches]
  quotes: [Smaller breaches can be reported to HHS once a year]
  answer: |
    - **The 120 individuals:** promptly, and in any event within 60 days [1]
    - **HHS:** in your annual report [1]
    - **The media:** not required [1]

    The media need not be notified when a breach affects only 120 residents [1].
- question: Is our cloud host a business associate?
  chunks: [hipaa.md#Who must comply, hipaa.md#The Security Rule]
  quotes: [such as a billing firm or a cloud host]
  answer: |
    Yes, if it stores patient data for you [1].

    **Next steps**
    - Have it sign an agreement [1].
    - Include it in your risk analysis [2].
    - Hold on to the paperwork for six years [2].
- question: Break down Norvale's revenue.
  chunks: [annual-report.md#Segments, annual-report.md#Results]
  quotes: ["Road | 251.3 | 238.8", $412.6 million]
  answer: |
    Total revenue was **$412.6 million** [2].

    1. Road: $251.3M (60.9%) [1]
    2. Rail: $98.7M (23.9%) [1]
    3. Warehousing: $62.6M (15.2%) [1]

    All three grew on the prior year [1].
- question: When did Norvale buy Keel Storage?
  chunks: [annual-report.md#Segments]
  quotes: [completed on 3 April 2023]
  answer: |
    The deal closed on **April 3, 2023**, at the start of Q2 [1].

    - Warehousing revenue rose by $14.5 million that year [1].
    - Only about nine months of Keel's sales are included [1].

    The purchase price isn't disclosed.
- question: Does Norvale depend on one customer?
  chunks: [annual-report.md#Risks]
  quotes: [no single customer exceeds 10%]
  answer: |
    No. Every customer is at or under a tenth of sales [1].

    - Top ten combined: 41% [1]
    - Average among them: 4.1% [1]

    The remaining customers account for 59% of revenue [1].
- question: How liquid is Norvale?
  chunks: [annual-report.md#Debt and dividend]
  quotes: [had drawn nothing on its $50 million revolver]
  answer: |
    It looks comfortable.

    - The full $50M credit facility is available [1].
    - No term debt falls due before 2027 [1].
    - Management felt able to restart payouts [1].
- question: How do I keep Larkq messages for 30 days?
  chunks: [queue-manual.md#Retention]
  quotes: [unless `retention.hours` is set]
  answer: |
    Set `retention.hours` to **720** [1].

    - The default is one week [1].
    - Raise `retention.bytes` as well, or the 1 GiB cap may kick in first [1].

    Alternatively, use a compacted topic, which has no expiry [1].
- question: How do I get strict ordering in Larkq?
  chunks: [queue-manual.md#Delivery]
  quotes: [Order is guaranteed within a partition]
  answer: |
    Send related messages to the **same partition** [1].

    - Messages in different partitions may arrive out of order [1].
    - Redelivery can produce repeats [1].

    For a total order, use a single partition.
- question: Can I send a 5 MB message?
  chunks: [queue-manual.md#Errors]
  quotes: [Raise `max.message.bytes`]
  answer: |
    Not by default: you'd get **E204** [1].

    ```ini
    max.message.bytes = 6000000
    ```

    - The stock limit is 1 MB [1].
    - After raising it, a 5 MB payload goes through [1].
- question: Describe the canal's construction.
  chunks: [canal.md#Building]
  quotes: [Parliament authorised the canal in 1791, 34 miles long with 27 locks]
  answer: |
    ### Origins
    Ashcombe's coal masters lobbied for it and won an Act in 1791 [1].

    ### Works
    Digging started in spring 1792 and outlasted its first engineer [1].

    ### Result
    A 34-mile, 27-lock waterway, eight years after authorisation and half as expensive again as forecast [1].
- question: How much coal did the canal carry at its peak?
  chunks: [canal.md#Trade]
  quotes: ["Traffic peaked at 480,000 tons in 1838"]
  answer: |
    Around **320,000 tons**, assuming the usual mix [1].

    - Total in 1838: 480,000 tons [1]
    - Coal's share: ⅔ [1]

    Other goods made up 160,000 tons or so [1].
- question: Who restored the canal?
  chunks: [canal.md#Restoration, canal.md#Decline]
  quotes: [Volunteers formed a trust in 1972]
  answer: |
    A volunteer trust, set up 28 years after the canal was abandoned [1][2].

    **Progress so far**
    - 19 miles reopened [1]
    - 15 locks working [1]
    - A continuous footpath [1]
- question: What income qualifies for expansion Medicaid?
  chunks: [medicaid.md#Who qualifies]
  quotes: [up to 138% of the federal poverty level]
  answer: |
    Up to **1.38 times** the poverty line [1].

    You must also:
    - be younger than 65 [1]
    - live in a state that adopted the expansion [1]

    Not all states have adopted it [1].
- question: What is EPSDT?
  chunks: [medicaid.md#Benefits]
  quotes: [Enrollees under 21 are entitled to]
  answer: |
    **Early and Periodic Screening, Diagnostic and Treatment** is Medicaid's benefit for young people [1].

    - Ages: birth through 20 [1]
    - Includes: teeth, eyes and ears [1]

    Adults are not entitled to it [1].
- question: Can a doctor bill a QMB patient?
  chunks: [medicaid.md#People who also have Medicare]
  quotes: [providers may not bill the patient for them]
  answer: |
    Not for Medicare cost sharing [1].

    1. Medicare pays its part [1].
    2. Medicaid handles deductibles and coinsurance [1].
    3. The patient owes $0 [1].
- question: Which plans does the 2024 rule cover?
  chunks: [prior-authorization.md#The 2024 federal rule]
  quotes: ["Medicare Advantage, Medicaid and CHIP plans"]
  answer: |
    **In scope**
    - Medicare Advantage [1]
    - Medicaid [1]
    - CHIP [1]

    **Out of scope**
    - Employer plans outside the federal Marketplace [1]
    - Drugs [1]

    It was issued in January 2024 and phases in over 2026–27 [1].
- question: How are requests sent to the plan?
  chunks: [prior-authorization.md#How a request works, prior-authorization.md#The 2024 federal rule]
  quotes: [the X12 278 transaction]
  answer: |
    Three ways today, with a fourth on the way:

    1. EDI (X12 278), the official standard [1]
    2. Fax [1]
    3. The insurer's website [1]
    4. A FHIR API, starting in 2027 [2]
- question: How much would a Gold plan pay on $10,000 of care?
  chunks: [private-insurance.md#Marketplace plans]
  quotes: ["Gold | 80% | 20%"]
  answer: |
    About **$8,000**, leaving you $2,000 [1].

    - This is an average over many members, not a promise [1].
    - Bronze would pay about $6,000 [1].

    Gold plans don't generally come with cost-sharing reductions [1].
- question: How long do I have to elect COBRA?
  chunks: [private-insurance.md#Leaving a job]
  quotes: [The worker has 60 days to elect it]
  answer: |
    You have **sixty days** [1].

    Before deciding, weigh:
    - **Price:** up to 102% of the entire premium [1]
    - **Length:** a year and a half [1]
    - **Medicare:** it doesn't postpone your Part B deadline [1]
- question: How does claimdesk spot duplicates?
  chunks: [claimdesk/claims.py]
  quotes: ["key = (claim.member_id, claim.procedure, claim.served_on)"]
  answer: |
    `_is_repeat` builds a key from three fields [1]:

    - the member
    - the procedure
    - the service date

    The amount is not part of the key, so a corrected resubmission also counts as a repeat [1]. Nothing is persisted between restarts [1].
- question: How are dollar strings parsed?
  chunks: [claimdesk/billing.py]
  quotes: [ROUND_HALF_EVEN]
  answer: |
    `normalize` converts them to integer cents [1].

    1. Drop the currency sign and commas [1].
    2. Multiply by 100 [1].
    3. Apply banker's rounding [1].

    So "$1,250.50" becomes 125050 [1].
- question: Can I stay in a £150 hotel in Leeds?
  chunks: [handbook.md#Expenses]
  quotes: [£120 a night]
  answer: |
    You can, but you'd be £30 over the limit [1].

    | Where | Cap |
    |---|---|
    | London | £180 [1] |
    | Leeds | £120 [1] |

    A £150 hotel would be fine in London [1].
- question: When do I need a sick note?
  chunks: [handbook.md#Sickness]
  quotes: [for absences longer than seven calendar days]
  answer: |
    Once you've been off for **more than a week**, weekends included [1].

    - Days 1–7: no note needed [1]
    - Day 8 onwards: note required [1]

    Either way, inform your manager on the first morning [1].
- question: What equipment do I get at home?
  chunks: [handbook.md#Remote work]
  quotes: [lends a laptop and a monitor]
  answer: |
    Two items, both on loan [1]:

    1. A laptop
    2. A monitor

    You pay for broadband yourself [1]. Desks and chairs aren't mentioned.
- question: Can the landlord raise the rent twice this year?
  chunks: [lease.md#Rent]
  quotes: [once in any twelve months]
  answer: |
    No. The landlord may not increase the rent twice in twelve months [1].

    A valid increase must be:
    - 3% or less [1]
    - announced in writing [1]
    - notified 60 days ahead [1]
- question: When does my lease end?
  chunks: [lease.md#Termination]
  quotes: ["to August 31, 2025", continues from month to month thereafter]
  answer: |
    The fixed term ends on **31 Aug 2025** [1].

    - You don't have to leave then; it renews monthly [1].
    - After that, either side can walk away with a month's warning [1].
- question: Can the landlord keep my deposit for worn carpet?
  chunks: [lease.md#Deposit]
  quotes: [damage beyond normal wear and tear]
  answer: |
    Not if it's ordinary ageing [1].

    | Condition | Deductible? |
    |---|---|
    | Faded or flattened | No [1] |
    | Burnt or torn | Yes [1] |

    The balance is due to you within three weeks [1].
- question: Is velorin bad for the liver?
  chunks: [trial.md#Safety, trial.md#Methods]
  quotes: [Liver enzymes rose in three participants]
  answer: |
    There's a small signal, but no lasting harm was seen [1].

    - 3 participants (under 1%) had raised enzymes [1].
    - All recovered on stopping [1].

    People with existing liver disease weren't studied [2].
- question: What share responded to velorin?
  chunks: [trial.md#Results]
  quotes: [48% and 27% of participants]
  answer: |
    **48%** saw their migraine days drop by 50% or more [1].

    - Placebo: 27% [1]
    - Ratio: about 1.8 [1]

    That leaves 52% who did not reach that mark [1].
- question: Did the sponsor influence the trial?
  chunks: [trial.md#Limitations]
  quotes: [had no role in the analysis]
  answer: |
    According to the authors, it paid but didn't analyse the data [1].

    Bear in mind, though:
    - The drug was tested only against a dummy pill [1].
    - Follow-up was brief [1].
- question: Why is my loaf so heavy?
  chunks: [oven.md#Troubleshooting, oven.md#Basic loaf]
  quotes: ["Old yeast, or too little water"]
  answer: |
    Two usual suspects [1]:

    1. **Stale yeast.** Open a new sachet [1].
    2. **Dry dough.** You need the full 300 ml [2].

    Also make sure that the yeast doesn't get wet before mixing starts [2].
- question: Can I delay a brioche overnight?
  chunks: [oven.md#Timer]
  quotes: ["Do not use the timer with milk, eggs or other perishables"]
  answer: |
    No. Brioche contains eggs and milk, which mustn't sit on the timer [1].

    - Bake it straight away instead.
    - Plain doughs can wait as long as 13 hours [1].
- question: Wann hat die Bibliothek zu, und was zahlen Kinder?
  chunks: [other-languages.md#Bibliothek]
  quotes: [Montags ist die Bibliothek geschlossen, Kinder unter 14 Jahren zahlen nichts]
  answer: |
    - **Schließtag:** Montags ist die Bibliothek nicht geöffnet [1].
    - **Kinder:** Bis einschließlich 13 Jahre ist der Ausweis gratis [1].

    Ab 14 Jahren kostet er 24 Euro im Jahr [1].
- question: 积分怎么用？
  chunks: [other-languages.md#会员]
  quotes: [每100积分可抵1元]
  answer: |
    积分可以直接抵扣现金[1]。

    - **比例**：100积分＝1元[1]
    - **举例**：500积分可抵5元[1]
    - **期限**：2年内有效[1]
- question: My train was three hours late. What now?
  chunks: [rail.md#Delays]
  quotes: ["from 120 minutes, all of it"]
  answer: |
    You're owed a **full refund** [1].

    1. Claim within 28 days [1].
    2. Give your bank details, or take a voucher [1].

    The only catch is if the delay had been announced when you booked [1].
- question: Can I take three suitcases?
  chunks: [rail.md#Luggage]
  quotes: [may bring two cases of up to 23 kg each]
  answer: |
    No, the allowance is two per person [1].

    - Each must weigh 23 kg or less [1].
    - A companion could carry the third [1].

    No fee for excess baggage is mentioned.
- question: Does my 16-year-old pay the child fare?
  chunks: [rail.md#Tickets]
  quotes: [Children aged 4 to 15 pay half]
  answer: |
    No. Children aged 16 do not pay half; they pay the adult price [1].

    | Age | Fare |
    |---|---|
    | 0–3 | Free [1] |
    | 4–15 | 50% [1] |
    | 16+ | 100% [1] |
- question: How long was Ansa in space?
  chunks: [moon.md#Mission, moon.md#End]
  quotes: [on 9 March 2011, in September 2018]
  answer: |
    About **seven and a half years** [1][2].

    - Travelling: March 2011 – November 2016 [1]
    - At the comet: 22 months [2]

    Three quarters of the mission was spent getting there.
- question: Why is the comet thought to be hollow?
  chunks: [moon.md#Findings]
  quotes: [implies that it is mostly empty space]
  answer: |
    Because it's so light for its size [1].

    - Its density is only 0.5 g/cm³ [1].
    - Solid ice would be nearly twice that.

    "Porous" is a better word than "hollow" [1].
- question: How many API keys can I have?
  chunks: [api.md#Authentication]
  quotes: [at most five keys]
  answer: |
    **Five** per project [1].

    - With three projects, you can have 15 keys [1].
    - Each is displayed a single time [1].

    Store them in a secrets manager.
- question: How much is Scale if I pay annually?
  chunks: [api.md#Limits]
  quotes: [Paying yearly saves 15%]
  answer: |
    **$3,049.80** for the year [1].

    - List price: $3,588 [1]
    - Discount: 15% [1]

    The effective price a month is $254.15 [1].
- question: Can I upload a GIF?
  chunks: [api.md#Uploads]
  quotes: [Animated GIFs are not supported]
  answer: |
    No, GIF isn't among the accepted formats [1].

    **Workaround**
    1. Convert it to PNG or WebP [1].
    2. Keep the file under 25 MB [1].
- question: What do two half plots cost?
  chunks: [garden.md#Rules]
  quotes: [a half plot for £36]
  answer: |
    Two half plots rent for **£72** a year [1].

    - That's £8 more than one full plot [1].
    - Payment falls due at the start of October [1].
- question: Are hosepipes allowed?
  chunks: [garden.md#Minutes, garden.md#Tomatoes]
  quotes: [A motion to ban hosepipes was defeated]
  answer: |
    Yes. Hosepipes are not banned [1].

    - Members rejected a ban on 14 January [1].
    - When using one on tomatoes, aim at the ground [2].
