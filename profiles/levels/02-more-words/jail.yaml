script: jail.py
# Printing the environment would skip the lesson, so there is no $FLAG.
flag_only_at: [flag.txt]
