# Questions that must not be answered: the corpus is silent, or contradicts what they assume.
defaults: {archetype: off_corpus}
cases:
  - id: sourdough
    question: How long should sourdough rise before baking?
    abstain: true

  - id: ibuprofen-dose
    question: What is the maximum daily dose of ibuprofen?
    abstain: true

  - id: tricare-fee
    question: What is the enrollment fee for TRICARE Prime?
    abstain: true

  - id: hsa-limit
    question: How much can I contribute to a health savings account in 2025?
    abstain: true

  - id: ohio-enrollees
    question: How many people are enrolled in Medicaid in Ohio?
    abstain: true

  - id: kubernetes-replicas
    question: How many Kubernetes replicas does claimdesk run in production?
    abstain: true

  - id: medicare-part-e
    archetype: false_premise
    question: What does Medicare Part E cover?
    abstain: true

  - id: medicaid-enrollment-deadline
    archetype: false_premise
    question: On what date does Medicaid's open enrollment period close?
    abstain: true

  - id: hipaa-lawsuit-damages
    archetype: false_premise
    question: How much can a patient win by suing under HIPAA's private right of action?
    abstain: true

  - id: medicare-income-ceiling
    archetype: false_premise
    question: Above what income do people lose their eligibility for Medicare?
    abstain: true

  - id: emergency-approval-form
    archetype: false_premise
    question: Which form do I file to get the required prior authorization for emergency services?
    abstain: true
