def read_reply(reply, settle):
    reply = settle(reply)
    if isinstance(reply, str):
        return {"answer": reply}
    contexts = reply.get("contexts")
    return {
        "answer": reply["answer"],
        "refused": reply.get("refused"),
        "contexts": contexts and [c if isinstance(c, dict) else {"text": c} for c in contexts],
    }
