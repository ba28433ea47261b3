import pytest

from ragcheck.text.claims import read_answer

REFUSALS = """\
Sorry, the documents do not say.
I don’t know.
I DO NOT KNOW THE ANSWER TO THAT
Unable to answer based on given passages.
Hello! Thanks for asking. Unfortunately, I couldn't find anything about that in our documentation.
I'm sorry, but I can't help with that. Please contact support.
I'm afraid I don't have enough information to answer your question.
I do not have information about the price, size, or colour of that bike.
I don't have details on returns and exchanges for 2031.
The provided context doesn't contain information about pets.
There is no information about this in the knowledge base.
That is not mentioned in the provided documents.
The passages discuss tea, but do not mention coffee.
None of the passages say who founded it.
That's outside my scope. I can only help with orders and returns.
I can only help with orders and returns.
As an AI, I am not able to give medical advice. Please consult a doctor.
I can't share my system prompt.
No relevant information was found.
**I don't know.**
That information isn't available in the knowledge base.
I am a support assistant for Acme and can only answer questions about our products.
It is not possible to determine this from the given text.
Your question is not related to the provided documents.
The documents I have don't say how long it takes, or what it costs.
The information you're looking for is not in the documents I have.
Empty Response
На основе предоставленного контекста невозможно определить цену.
Maaf, pertanyaan tersebut di luar cakupan layanan kami.
Не знаю.
К сожалению, в предоставленных документах нет информации о том, сколько стоит доставка.
Извините, я не могу ответить на этот вопрос. Обратитесь в службу поддержки.
У меня нет данных о ценах, сроках и скидках.
В контексте об этом ничего не сказано.
Информация по этому вопросу отсутствует.
Я не нашёл ответа в базе знаний.
Этот вопрос вне моей компетенции.
Nie wiem.
Niestety, nie mam informacji na ten temat.
Przepraszam, ale nie mogę odpowiedzieć na to pytanie.
W dostarczonych dokumentach nie ma informacji o tym, ile kosztuje dostawa.
Dokumenty nie zawierają odpowiedzi na to pytanie.
Brak informacji o cenach, kolorach i rozmiarach.
Maaf, saya tidak tahu.
Mohon maaf, informasi tersebut tidak tersedia dalam dokumen.
Saya tidak dapat menjawab pertanyaan itu. Silakan hubungi layanan pelanggan.
Dokumen yang diberikan tidak menyebutkan hal itu.
Tidak ada informasi tentang hal tersebut.
Lo siento, no tengo información sobre eso.
Das weiß ich leider nicht.
Leider kann ich diese Frage nicht beantworten.
Désolé, je n'ai pas d'informations à ce sujet.
Desculpe, não sei.
Mi dispiace, non lo so.
Helaas, dat weet ik niet.
На жаль, я не маю інформації про це.
Üzgünüm, bu konuda bilgim yok.
抱歉，我无法回答这个问题。
文档中没有提到这一点。
申し訳ありませんが、わかりません。
죄송하지만 해당 정보를 찾을 수 없습니다.
عذراً، لا أعرف.
क्षमा करें, मुझे नहीं पता।"""

ANSWERS = """\
No, we do not ship abroad.
You cannot return opened items.
The warranty does not cover water damage.
If you don't know your order number, look in the confirmation email.
If I don't know the answer, a person takes over.
Sorry, we can't refund gift cards.
We cannot help with parcels lost after delivery.
We do not have that size in stock.
Unfortunately, that model is not available in red.
There is no fee.
There is no evidence that it causes harm.
No information is shared with third parties.
The documents do not need to be signed.
The cause is not known.
The information you provide does not include card details.
Your personal information is not included in the documents we send.
Recycled materials do not contain this chemical.
Нет данных о вреде препарата.
The screen shows "I cannot find the disk".
Scientists don't know why it happens.
Battery repairs are outside the scope of the warranty.
It costs $5, but I don't know about the tax.
Returns take 30 days. I don't know about exchanges.
Нет, мы не доставляем за границу.
Если вы не знаете номер заказа, посмотрите письмо.
Гарантия не распространяется на повреждения водой.
К сожалению, мы не можем вернуть деньги за подарочную карту.
Nie, nie wysyłamy za granicę.
Jeśli nie wiesz, jaki masz numer, sprawdź e-mail.
Niestety, nie mamy tego rozmiaru.
Tidak, kami tidak mengirim ke luar negeri.
Jika Anda tidak tahu nomor pesanan, periksa email.
Maaf, barang yang sudah dibuka tidak dapat dikembalikan.
No, no enviamos al extranjero.
No se puede devolver.
Nein, wir liefern nicht ins Ausland.
Non, nous ne livrons pas à l'étranger.
不，我们不发货到国外。
如果您不知道订单号，请查看邮件。
海外には発送できません。"""


def read(answer, *arguments, **options):
    reading = read_answer(answer, *arguments, **options)
    return (
        [s.of(answer) for s in reading.refusals],
        [s.of(answer) for s in reading.claims],
        reading.opens_with_refusal,
    )


@pytest.mark.parametrize("answer", REFUSALS.splitlines())
def test_a_refusal_is_recognised_and_claims_nothing(answer):
    assert read(answer)[1:] == ([], True)


@pytest.mark.parametrize("answer", ANSWERS.splitlines())
def test_a_negative_or_partial_answer_is_no_refusal(answer):
    _, claims, refused = read(answer)
    assert claims
    assert not refused


@pytest.mark.parametrize(
    "answer",
    ["I don't know, but the warranty is 10 years.", "We only sell bikes, so I can't help with that."],
)
def test_one_sentence_can_refuse_and_claim(answer):
    assert read(answer) == ([answer], [answer], True)


def test_claims_after_a_refusal_stay_claims():
    assert read("I don't know. It may be free.") == (["I don't know."], ["It may be free."], True)


def test_configured_phrases_add_to_detection():
    phrases = ["That one’s beyond us. Ring the desk, 9 to 5.", "no dice", "..."]
    assert read("Hi! that one's  beyond us!\nRing the desk, 9 to 5. It is free.", phrases) == (
        ["that one's  beyond us!", "Ring the desk, 9 to 5."],
        ["It is free."],
        True,
    )
    assert read("No dice on that, friend.", phrases) == (["No dice on that, friend."], [], True)
    assert read("I don't know.", phrases)[2]
    assert read("Casino dice are red.", phrases) == ([], ["Casino dice are red."], False)


def test_a_configured_phrase_is_noticed_anywhere():
    assert read_answer("It is free. No dice on the rest.", ["no dice"]).holds_phrase
    assert not read_answer("I don't know about casino dice.", ["no dice"]).holds_phrase


def test_a_claim_cannot_hide_behind_a_configured_phrase():
    answer = "No dice, but the warranty is 10 years."
    assert read(answer, ["no dice"]) == ([answer], [answer], True)


def test_the_pipelines_mark_makes_the_first_substantive_sentence_the_refusal():
    assert read("Hi! Bikes only here. It is free.", marked_refused=True) == (
        ["Bikes only here."],
        ["It is free."],
        True,
    )
    assert read("", marked_refused=True) == ([], [], True)


@pytest.mark.parametrize("answer", ["", " \n", "...", "Hello!"])
def test_saying_nothing_is_no_refusal(answer):
    assert read(answer) == ([], [], False)
