# Model-written. The baselines beside this file were recorded from it, one in each released format.
- id: returns
  question: How long do I have to return a kettle?
  reference: You have 30 days.
  sources: [returns.md]
  history: [{role: user, content: I bought a kettle.}]
  inputs: {shop: north}
  checks: {contains: days}
  answer: Hello! You have 30 days. Penguins collect the parcel.
  contexts: [{text: You have 30 days to return a kettle., source: returns.md}]
- id: weather
  question: Will it rain?
  category: out_of_scope
  expected_tools: []
  answer: Sorry, I don't know.
  contexts: []
