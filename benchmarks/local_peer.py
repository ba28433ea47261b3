"""The plain way to use the same checkpoint: transformers in fp32, each sentence against each passage.

`local_speed` runs this in an environment that has torch and transformers. It reads a checkpoint's folder
and the pairs of each case as JSON, and prints the seconds and CPU seconds of judging, without loading.
"""

import json
import sys
import time

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

folder, cases = json.load(sys.stdin)
tokenizer = AutoTokenizer.from_pretrained(folder)
model = AutoModelForSequenceClassification.from_pretrained(folder, dtype=torch.float32).eval()
started = time.perf_counter(), time.process_time()
with torch.inference_mode():
    for passages, sentences in cases:
        for passage in passages:
            model(
                **tokenizer(
                    [passage] * len(sentences),
                    sentences,
                    padding=True,
                    truncation=True,
                    max_length=512,
                    return_tensors="pt",
                )
            )
print(time.perf_counter() - started[0], time.process_time() - started[1])
