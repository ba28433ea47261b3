import pytest

from ragcheck.text.claims import find_claims, read_answer


def claims(answer):
    return [span.of(answer) for span in find_claims(answer)]


NO_CLAIMS = """\
Hello! Thanks for reaching out.
Hi there, thank you for your question!
Sure, I'd be happy to help with that.
Great question!
I’m sorry to hear that. We apologize for the inconvenience.
Hope this helps! 😊
I hope this helps, and have a nice day.
Let me know if you have any other questions.
If you have any further questions, feel free to ask.
Is there anything else I can help you with?
Which model do you have, the small one or the large one?
Could you tell me your order number?
Here are the steps:
Here are 3 ways to do it:
To reset your password, follow these steps:
Based on the provided passages, the differences between tea and coffee are:
Ingredients:
Please contact support.
For more information, please contact our customer support team.
I recommend consulting a doctor.
Sources: [1], [2]
Source: faq.md, Return policy
Здравствуйте! Спасибо за вопрос. Надеюсь, это поможет.
Если у вас остались вопросы, обращайтесь.
Пожалуйста, обратитесь в службу поддержки.
Dzień dobry! Mam nadzieję, że to pomoże. Skontaktuj się z działem obsługi klienta.
Halo! Semoga membantu. Silakan hubungi layanan pelanggan kami.
您好！希望对您有帮助。还有其他问题吗？"""

CLAIMS = """\
Yes.
No
30 days
Sure, returns take 90 days
Sure, returns are free.
Sure, if you have a receipt.
Hope this helps, and the warranty is 10 years
Hope this helps and shipping is free!
Thanks for asking - shipping is free.
Sorry, we are closed on Sundays.
I don't know, but the warranty is 10 years
I don't know, the warranty is lifelong.
I don't know and the warranty is lifelong.
I can't say; shipping is free.
I'm not sure (it is probably free).
I don't know the warranty, which is lifelong.
Did you know the warranty is 10 years?
Did you know that shipping is free?
Shipping is free, right?
Shipping is free, would you like to order?
Would you like to use your ten-year warranty?
Let me know if you want the 50% discount.
Let me know if you need more; all repairs are free.
Please contact support at 555 0100.
Please contact support at help@example.com.
Contact support to get a free replacement.
To cancel, contact support.
Returns are free and here is how:
The warranty lasts 10 years and includes:
Shipping is free:
Here are the steps: open the app.
Open the app.
Context: the fee is 50.
Source: the warranty lasts for ten years.
I can help you return it today.
Here are the steps to claim your lifetime warranty.
Feel free to ask for a refund at any time.
Do you want your free replacement?
The article discusses how the mayor resigned.
If the light blinks.
Thanks to the new motor it is silent.
Конечно, возврат занимает 90 дней.
Не знаю, но гарантия пожизненная.
Не знаю, гарантия 10 лет.
Nie wiem, ale gwarancja jest dożywotnia.
Saya tidak tahu, tetapi garansinya seumur hidup.
我不知道，但是保修期是十年。
本店所有商品都可以终身免费退换并且运费由我们承担："""


@pytest.mark.parametrize("answer", NO_CLAIMS.splitlines())
def test_conversation_claims_nothing_and_refuses_nothing(answer):
    reading = read_answer(answer)
    assert (reading.claims, reading.opens_with_refusal) == ((), False)


@pytest.mark.parametrize("answer", CLAIMS.splitlines())
def test_nothing_factual_hides(answer):
    assert claims(answer) == [answer]


def test_markdown_structure_is_no_claim():
    answer = "# Returns\n\n**How it works**\n\n1. Pack it.\n2. Contact support."
    answer += "\n\n| Plan | Fee |\n|---|---|\n| A | $5 |"
    assert claims(answer) == ["Pack it.", "Contact support.", "| A | $5 |"]


@pytest.mark.parametrize(
    "heading", ["## Warranty: 10 years", "## Shipping is free", "**Yes**", "**30 days**"]
)
def test_a_heading_that_states_something_is_a_claim(heading):
    assert claims(f"{heading}\n\nPack it.") == [heading.removeprefix("## "), "Pack it."]


def test_an_answer_that_is_all_bold_or_all_code_is_a_claim():
    assert claims("**Oslo**") == ["**Oslo**"]
    assert claims("```sh\npip install it\n```") == ["pip install it"]
