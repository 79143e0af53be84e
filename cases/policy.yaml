# Questions that one of the five documents answers.
defaults: {archetype: lookup}
cases:
  - id: part-b-late-penalty
    question: What is the penalty for signing up late for Medicare Part B?
    anchors: {doc: medicare.md, quote: The Part B premium rises by 10% for each full 12-month period of delay}
    contains: 10%
    sources: medicare.md

  - id: medicare-initial-enrollment
    question: How long does Medicare's Initial Enrollment Period last?
    anchors: {doc: medicare.md, quote: The Initial Enrollment Period lasts seven months}
    answer: seven months

  - id: skilled-nursing-days
    question: How many days in a skilled nursing facility does Part A cover?
    anchors: {doc: medicare.md, quote: Part A covers up to 100 days in a skilled nursing facility}
    answer: up to 100 days
    sources: medicare.md

  - id: medicaid-expansion-income
    question: Up to what income did the Affordable Care Act extend Medicaid to adults?
    anchors: {doc: medicaid.md, quote: adults under 65 with incomes up to 138% of the federal poverty level}
    answer: 138% of the federal poverty level
    sources: medicaid.md

  - id: medicaid-decision-time
    question: How long can a state take to decide on a Medicaid application?
    anchors: {doc: medicaid.md, quote: "within 45 days, or within 90 days when it is based on disability"}
    contains: 45 days

  - id: cobra-duration
    question: How long can I keep my group plan under COBRA after losing my job?
    anchors: {doc: private-insurance.md, quote: COBRA lets workers keep their group plan for up to 18 months}
    answer: up to 18 months
    sources: private-insurance.md

  - id: parents-plan
    question: Until what age can children stay on a parent's plan?
    anchors: {doc: private-insurance.md, quote: children stay on a parent's plan until they turn 26}
    contains: 26

  - id: breach-notice
    question: How soon must people be told about a breach of their health information?
    anchors: {doc: hipaa.md, quote: 60 calendar days after its discovery}
    answer: 60 calendar days
    sources: hipaa.md

  - id: safe-harbor
    question: How many kinds of identifier does the Safe Harbor method remove?
    anchors: {doc: hipaa.md, quote: which removes 18 kinds of identifier}
    contains: 18

  - id: step-therapy
    question: What is step therapy?
    anchors: {doc: prior-authorization.md, quote: the patient must try a cheaper drug before the plan will pay}
    answer: The patient must try a cheaper drug first.
    sources: prior-authorization.md

  - id: electronic-request-standard
    question: Which transaction is the standard for electronic prior authorization requests?
    anchors: {doc: prior-authorization.md, quote: the X12 278 transaction}
    contains: X12 278

  - id: part-b-premium
    archetype: table_lookup
    question: What is the standard monthly premium for Part B in 2025?
    anchors: {doc: medicare.md, quote: Part B standard monthly premium | $185}
    contains: 185

  - id: gold-plan-share
    archetype: table_lookup
    question: What share of costs does a Gold plan pay?
    anchors: {doc: private-insurance.md, quote: Gold | 80% | 20%}
    contains: 80%

  - id: part-d-urgent-deadline
    archetype: table_lookup
    question: How fast must a Part D drug plan decide an urgent request?
    anchors: {doc: prior-authorization.md, quote: Medicare Part D drug plans | 72 hours | 24 hours}
    contains: 24 hours

  - id: technical-safeguards
    archetype: table_lookup
    question: What are some examples of technical safeguards?
    anchors: {doc: hipaa.md, quote: "Unique user identification, audit controls, transmission security"}
    contains: audit controls

  - id: look-back
    archetype: paraphrase
    question: My mother signed her house over to me. How far back will they check when she needs a care home?
    anchors: {doc: medicaid.md, quote: most states examine transfers made in the 60 months before the application}
    answer: 60 months

  - id: chart-copy
    archetype: paraphrase
    question: I asked my doctor for my chart. How long can the office keep me waiting?
    anchors: {doc: hipaa.md, quote: The entity must act on the request within 30 calendar days}
    contains: 30

  - id: diabetes-surcharge
    archetype: paraphrase
    question: Can an insurer turn me down because I already have diabetes?
    anchors:
      doc: private-insurance.md
      quote: Insurers may not refuse coverage or charge more because of a pre-existing condition
    contains: pre-existing condition

  - id: trusted-doctors
    archetype: paraphrase
    question: Can a doctor with a good track record skip asking the insurer for permission?
    anchors: {doc: prior-authorization.md, quote: Some states exempt clinicians whose requests are nearly always granted}
    sources: prior-authorization.md
