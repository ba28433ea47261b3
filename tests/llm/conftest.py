import asyncio

import pytest
from pydantic import BaseModel

from ragcheck.config.judge import JudgeConfig
from ragcheck.llm.client import Client
from ragcheck.llm.question import Question
from ragcheck.llm.session import Session
from ragcheck.llm.waiting import settled
from tests.support.judging import assess, server  # noqa: F401


class Echo(BaseModel):
    said: str


@pytest.fixture(params=["ragas", "audit"], ids=["langchain", "direct"])
def ask(server, tmp_path, request):  # noqa: F811
    """Puts prompts to one new client, side by side. Gives what was said to each, or its `NoReply`."""

    def run(*prompts, session=None, **settings):
        async def work():
            client = Client(JudgeConfig(**server.settings(engine=request.param, **settings)), tmp_path)
            questions = [Question(prompt, Echo) for prompt in prompts or ["hello"]]
            try:
                return await asyncio.gather(
                    *(settled(client.ask(q, session or Session())) for q in questions)
                )
            finally:
                await client.aclose()

        scripted = server.hook or (lambda _: None)
        server.hook = lambda asked: scripted(asked) or {"said": asked.text}
        return [reply.said if isinstance(reply, Echo) else reply for reply in asyncio.run(work())]

    return run
