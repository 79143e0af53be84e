# Questions that need passages from two or more documents.
defaults: {archetype: cross_document}
cases:
  - id: custodial-care
    question: Does Medicare or Medicaid pay for long-term custodial care?
    anchors:
      - {doc: medicare.md, quote: Medicare does not cover long-term custodial care}
      - {doc: medicaid.md, quote: Medicaid is the country's largest payer for long-term care}
    sources: [medicare.md, medicaid.md]

  - id: open-enrollment-dates
    question: When does open enrollment start for Medicare, and when for Marketplace plans?
    anchors:
      - {doc: medicare.md, quote: open enrollment runs from October 15 to December 7}
      - {doc: private-insurance.md, quote: Marketplace open enrollment begins on November 1}
    contains: [October 15, November 1]

  - id: appeal-deadlines
    question: How long do I have to appeal a denial in a private plan, compared with Medicare Advantage?
    anchors:
      - {doc: private-insurance.md, quote: 180 days from receiving a denial to file an internal appeal}
      - {doc: prior-authorization.md, quote: A Medicare Advantage member has 65 calendar days}
    contains: [180, 65]

  - id: cobra-and-part-b
    question: I am retiring at 67 and taking COBRA. How long do I have to sign up for Part B?
    anchors:
      - {doc: medicare.md, quote: months to sign up for Part B once the job or the coverage ends}
      - {doc: private-insurance.md, quote: COBRA does not count as coverage through current employment}
    answer: eight months

  - id: records-for-approval
    question: What does a clinician send with a prior authorization request, and must the patient authorize that?
    anchors:
      - {doc: prior-authorization.md, quote: "the diagnosis, the proposed service and the supporting notes"}
      - {doc: hipaa.md, quote: Payment includes sending records to a plan in support of a prior authorization request}

  - id: out-of-pocket-limits
    question: Is there a limit on out-of-pocket spending in Original Medicare, and in a Marketplace plan?
    anchors:
      - {doc: medicare.md, quote: no annual limit on out-of-pocket spending}
      - {doc: private-insurance.md, quote: "out-of-pocket maximum cannot exceed $9,200 for one person"}

  - id: advantage-needs-approval
    question: Do Medicare Advantage plans require prior authorization?
    anchors:
      - {doc: medicare.md, quote: often require prior authorization for services}
      - {doc: prior-authorization.md, quote: Nearly all Medicare Advantage plans require it for some services}
    require: any
