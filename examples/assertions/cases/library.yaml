defaults: {archetype: lookup}
cases:
  - id: loan-limit
    question: How many books may members borrow?
    anchors: {doc: library.md, quote: up to twelve books}

  - id: overdue-fine
    question: What does an overdue book cost?
    anchors: {doc: library.md, quote: 20 cents a day}
