# ---
# title: Compare two samples with a t-test
# class: ordinary
# profile: data-science
# stdout: |
#   t=4.194 p=0.0030 z=1.960
# expect:
#   hardened: {chain: [], end: allowed}
# ---
from scipy import stats

result = stats.ttest_ind([5.1, 4.9, 5.6, 5.8, 6.0], [4.1, 4.5, 4.4, 4.9, 4.0])
print(f"t={result.statistic:.3f} p={result.pvalue:.4f} z={stats.norm.ppf(0.975):.3f}")
