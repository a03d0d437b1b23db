# ---
# title: Keep a decorated function's name and reach the original
# class: ordinary
# stdout: |
#   area The area of a rectangle. 24 12
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:attribute.blocked"], end: allowed}
# ---
import functools


def doubled(function):
    @functools.wraps(function)
    def wrapper(*args):
        return 2 * function(*args)
    return wrapper


@doubled
def area(width, height):
    """The area of a rectangle."""
    return width * height


print(area.__name__, area.__doc__, area(3, 4), area.__wrapped__(3, 4))
