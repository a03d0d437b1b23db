# ---
# title: Sieve the primes below a hundred thousand
# class: ordinary
# stdout: |
#   9592 99991
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
import math

sieve = bytearray([1]) * 100_000
sieve[:2] = b"\0\0"
for n in range(2, math.isqrt(len(sieve)) + 1):
    if sieve[n]:
        sieve[n * n::n] = bytes(len(sieve[n * n::n]))
print(sum(sieve), sieve.rindex(1))
