# ---
# title: Describe a sample and fit a line
# class: ordinary
# stdout: |
#   65 65.5 10.807 [54.25, 65.5, 74.0]
#   5.714 45.000 0.9332
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
import statistics as st

hours, marks = [1, 2, 3, 4, 5, 6], [52, 55, 61, 70, 72, 80]
print(st.mean(marks), st.median(marks), round(st.stdev(marks), 3), st.quantiles(marks))
slope, intercept = st.linear_regression(hours, marks)
print(f"{slope:.3f} {intercept:.3f} {st.NormalDist(65, 10).cdf(80):.4f}")
