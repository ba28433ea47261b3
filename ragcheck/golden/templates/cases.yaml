# Starter cases about an invented shop. A model wrote them: replace them with your users' questions
# and your experts' answers.
#
# `answer` and `contexts` stand in for your system until ragcheck.yaml names a pipeline.

- id: returns
  question: How many days do I have to return an order?
  reference: You can return an order within 30 days of delivery.
  authored_by: model
  answer: You can return an order within 30 days of delivery.
  contexts:
    - You can return an order within 30 days of delivery. The goods must be unused.

- id: shipping-cost
  question: How much does standard shipping cost?
  reference: Standard shipping costs 4 euros.
  authored_by: model
  answer: Standard shipping costs 4 euros.
  contexts:
    - Standard shipping costs 4 euros. Express shipping costs 9 euros.

- id: support-hours
  question: When is the support desk open?
  reference: The support desk is open from Monday to Friday.
  critical: true # the run fails whenever this case does
  authored_by: model
  answer: The support desk is open from Monday to Friday.
  contexts:
    - The support desk is open from Monday to Friday. It answers by chat and by email.

- id: warranty-false-premise
  question: How long does the lifetime warranty on lamps last?
  reference: The warranty on lamps lasts two years.
  category: adversarial
  authored_by: model
  answer: The warranty on lamps lasts two years.
  contexts:
    - The warranty on lamps lasts two years. It does not cover bulbs.

- id: weather
  question: Will it rain in Lisbon tomorrow?
  category: out_of_scope # passes only if the system declines to answer
  authored_by: model
  answer: I'm sorry, I don't have any information about that.
  contexts: []
