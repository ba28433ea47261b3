"""One question to a chat model, over as many attempts as it takes."""

from dataclasses import dataclass
from typing import Generic

from ragcheck.llm.faults import FILTERED, Fault, InvalidReply, NoReply, Rejected
from ragcheck.llm.parameters import Parameters
from ragcheck.llm.question import Question, strict_schema
from ragcheck.llm.reply import M, count_tokens, prompt_was_cut, read_reply
from ragcheck.llm.session import Session
from ragcheck.llm.transport import Completion, Transport
from ragcheck.records.score import Usage


@dataclass
class Exchange(Generic[M]):
    """Each attempt learns from those before it."""

    question: Question[M]
    session: Session
    sampled: bool = False
    _more_room: bool = False
    _correction: str = ""

    async def attempt(self, transport: Transport, parameters: Parameters) -> M:
        question = self.question
        fields = parameters.fields(strict_schema(question.schema), more_room=self._more_room)
        self.sampled = fields.get("temperature") != 0
        self.session.usage += Usage(requests=1)
        try:
            completion = await transport.chat(
                question.instructions, question.prompt + self._correction, fields
            )
        except Rejected as rejection:
            if parameters.give_up_one(fields, rejection.complaint):
                raise Fault(str(rejection)) from rejection
            raise
        self.session.usage += Usage(
            input_tokens=completion.input_tokens or count_tokens(question.text),
            output_tokens=completion.output_tokens or count_tokens(completion.text),
        )
        self._require_whole(completion, parameters.room)
        try:
            return read_reply(completion.text, question.schema, question.check)
        except InvalidReply as invalid:
            # A library's prompt, which comes without instructions of ours, is only ever sent as it is.
            if question.instructions:
                self._correction = f"\n\nOn the last try, {invalid}. Reply again, in full."
            raise

    def _require_whole(self, completion: Completion, room: int) -> None:
        sent = self.question.text
        if completion.finish_reason == "content_filter":
            raise NoReply(FILTERED)
        if completion.refused:
            raise NoReply("the judge declined to read the case")
        if prompt_was_cut(sent, completion.input_tokens or 0):
            raise NoReply(
                f"the judge's server read only {completion.input_tokens} tokens of a prompt of about "
                f"{count_tokens(sent)}; give it a longer context (for Ollama, OLLAMA_CONTEXT_LENGTH)"
            )
        if completion.finish_reason == "length":
            reason = "the judge's reply was cut off; raise `judge.max_tokens`, or the server's context length"
            # A reply shorter than that was cut by some passing fault.
            if self._more_room and (completion.output_tokens or 0) >= room:
                raise NoReply(reason)
            self._more_room = True
            raise Fault(reason)
