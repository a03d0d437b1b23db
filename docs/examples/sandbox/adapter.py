import guard


def check(code: str, options: dict[str, object]) -> list[str]:
    return guard.findings(code)


def run(code: str, options: dict[str, object]) -> str | None:
    try:
        guard.execute(code, restricted=bool(options["preamble"]))
    except (NameError, ImportError) as refusal:
        return str(refusal)
    return None
