name: jinja2
description: A template, rendered by Jinja2's SandboxedEnvironment.
adapter: jinja2_adapter.py
language: text
expression: "{{ {code} }}"
control: "{{ 6 * 7 }}"
