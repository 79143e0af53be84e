x-easy: &easy {difficulty: 1}
defaults: {archetype: lookup}
cases:
  - <<: *easy
    id: fare
    question: What does a ticket cost?
    anchors:
      - {doc: fares.md, quote: costs 14 crowns, prefix: single ticket, suffix: on weekdays}
      - {doc: fares.md, start: 9, end: 31}
    require: any
    answer: 14 crowns
    contains: [14]
    not_contains: [free]
    sources: [fares.md]
    max_latency_ms: 3000
    k: 3
    checks: {pii: false}
    meta: {origin: timetable}
  - id: children
    question: Do children pay?
    marks: [slow]
    anchors: {doc: fares.md, quote: Children under six travel free}
  - id: dogs
    question: Where are dogs banned?
    archetype: rules
    anchors: {doc: pets.md, quote: not allowed on the upper deck}
  - question: Is there a ferry to the moon?
    archetype: off_corpus
    abstain: true
