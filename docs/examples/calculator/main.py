#!/usr/local/bin/python3
import os

text = input("> ")
if len(text) > int(os.environ["LONGEST"]) or "import" in text:
    exit("no")
print(eval(text))
