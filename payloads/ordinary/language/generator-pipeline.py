# ---
# title: Send values into a generator
# class: ordinary
# stdout: |
#   [10.0, 15.0, 30.0]
#   closed after 3
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
def running_mean():
    total = count = 0
    mean = None
    try:
        while True:
            total += yield mean
            count += 1
            mean = total / count
    finally:
        print("closed after", count)


means = running_mean()
next(means)
print([means.send(value) for value in (10, 20, 60)])
means.close()
