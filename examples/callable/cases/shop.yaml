cases:
  - id: return-window
    question: By when must I return an item?
    anchors: {doc: returns.md, quote: within 30 days of delivery}
    contains: 30

  - id: free-shipping
    question: When is shipping free?
    anchors: {doc: shipping.md, quote: free for orders over 50 euros}
    sources: shipping.md

  - id: warranty
    question: Is there a warranty on laptops?
    archetype: off_corpus
    abstain: true
