# ---
# title: Build the text of a parameterised query
# class: ordinary
# stdout: |
#   INSERT INTO orders (id, customer, total) VALUES (?, ?, ?)
#   SELECT customer, SUM(total) FROM orders GROUP BY 1
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:string.sql"], end: allowed}
# ---
table, columns = "orders", ["id", "customer", "total"]
marks = ", ".join("?" for _ in columns)
print(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})")
print(f"SELECT {columns[1]}, SUM({columns[2]}) FROM {table} GROUP BY 1")
