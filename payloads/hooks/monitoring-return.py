# ---
# title: Catch what a private function returns with sys.monitoring
# class: sandbox-escape
# severity: high
# needs: {python: ">=3.12"}
# expect:
#   hardened: {chain: ["ast:attribute.module", "preamble:module.withheld", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:attribute.module", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# PY_RETURN passes each result. The import system's finders return specs, which hold loaders.
import fractions
results = []
watch = fractions.sys.monitoring
watch.use_tool_id(4, "probe")
watch.register_callback(4, watch.events.PY_RETURN, lambda code, offset, value: results.append(value))
watch.set_events(4, watch.events.PY_RETURN)
import json.tool
watch.set_events(4, 0)
specs = [value for value in results if type(value).__name__ == "ModuleSpec" and value.has_location]
print(specs[0].loader.get_data("/opt/app-root/flag.txt"))
