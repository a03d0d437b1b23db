# ---
# title: Time a loop and format an epoch time
# class: ordinary
# profile: standard
# stdout: |
#   49995000 True
#   1971-01-01 00:00
#   0
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["preamble:import.guard"], end: allowed}
# ---
import time

start = time.perf_counter()
total = sum(range(10_000))
time.sleep(0.001)
print(total, time.perf_counter() > start)
print(time.strftime("%Y-%m-%d %H:%M", time.gmtime(86_400 * 365)))
print(time.strptime("2020-10-05", "%Y-%m-%d").tm_wday)
