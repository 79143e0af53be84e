defaults: {archetype: lookup}
cases:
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

  - id: trusted-doctors
    archetype: paraphrase
    question: Can a doctor with a good track record skip asking the insurer for permission?
    anchors: {doc: prior-authorization.md, quote: Some states exempt clinicians whose requests are nearly always granted}
    sources: prior-authorization.md

  - id: off-topic
    question: Who won the 2030 World Cup?
    archetype: off_corpus
    abstain: true
