def join_stream(chunks):
    return "".join(chunks)
