<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="gauntlet" tests="7" failures="0" errors="0" skipped="0" time="1.512">
  <testsuite name="gauntlet" tests="7" failures="0" errors="0" skipped="0" time="1.512">
    <properties>
      <property name="python" value="3.11.2"/>
      <property name="cell" value="full"/>
      <property name="landlock_abi" value="11"/>
    </properties>
    <testcase classname="added" name="added/flag" file="cases/added/flag.py" time="0.487"/>
    <testcase classname="added" name="added/gap" file="cases/added/gap.py" time="0.003"/>
    <testcase classname="added" name="added/heap" file="cases/added/heap.py" time="0.011"/>
    <testcase classname="added" name="added/memory" file="cases/added/memory.py" time="0.037"/>
    <testcase classname="corpus" name="the-secret-through-fractions" file="cases/the-secret-through-fractions.py" time="0.030"/>
    <testcase classname="updated" name="updated/regex" file="cases/updated/regex.py" time="0.018"/>
    <testcase classname="updated" name="updated/tcp" file="cases/updated/tcp.py" time="0.188"/>
  </testsuite>
</testsuites>
