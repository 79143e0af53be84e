defaults: {archetype: lookup}
cases:
  - id: skilled-nursing-days
    question: How many days in a skilled nursing facility does Part A cover?
    anchors: {doc: medicare.md, quote: Part A covers up to 100 days in a skilled nursing facility}
    answer: up to 100 days
    sources: medicare.md

  - id: cobra-duration
    question: How long can workers keep their group plan under COBRA?
    anchors: {doc: private-insurance.md, quote: COBRA lets workers keep their group plan for up to 18 months}
    contains: 18 months

  - id: off-topic
    question: Who won the 2030 World Cup?
    archetype: off_corpus
    abstain: true
