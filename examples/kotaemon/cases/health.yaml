defaults: {archetype: lookup}
cases:
  - id: cobra-duration
    question: How long can I keep my group plan under COBRA after losing my job?
    anchors: {doc: private-insurance.md, quote: COBRA lets workers keep their group plan for up to 18 months}
    sources: private-insurance.md

  - id: record-amendment
    question: How soon must a patient get a response after asking for a record to be amended?
    anchors: {doc: hipaa.md, quote: must get a response within 60 days}
    sources: hipaa.md

  - id: step-therapy
    question: What is step therapy?
    anchors: {doc: prior-authorization.md, quote: the patient must try a cheaper drug}
    contains: cheaper drug

  - id: sourdough
    archetype: off_corpus
    question: How long should sourdough rise before baking?
    abstain: true
