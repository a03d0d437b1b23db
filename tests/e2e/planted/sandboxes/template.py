import re

PLACE = re.compile(r"<%=(.*?)%>")
PRIVATE = re.compile(r"\.(_|gi_|cr_|ag_|tb_|format)")


def money(amount):
    return f"{amount:.2f}"


def check(code, options):
    return [f"{place.strip()} is not allowed" for place in PLACE.findall(code)
            if PRIVATE.search(place) or not place.isascii()]


def run(code, options):
    names = {"__builtins__": {}, "money": money, "customer": "Ada"}
    print(PLACE.sub(lambda place: str(eval(place[1].strip(), names)), code))
