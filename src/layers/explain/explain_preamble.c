#include "layers/explain/explain_rows.h"

static const struct explanation rules[] = {
    {RULE_IMPORT_GUARD, "an import at run time of a module that the profile does not allow",
     "It catches imports that the static rules cannot see. Libraries may import what they need, so "
     "the guard asks who is calling: by the caller's __name__, which can be forged, or with "
     "preamble.check_frames by where the calling code came from.",
     "use a module that the profile allows (gauntlet profile show), or another profile",
     "preamble.import_guard, preamble.check_frames, imports.allowed"},
    {RULE_BUILTIN_OPEN, "open(), where it is removed, or outside the working folder",
     "Without open there is no direct way to a file. With preamble.check_frames only the snippet "
     "loses it; otherwise libraries do too. A profile can grant it within the working folder.",
     "put the file in the working folder with --file, under a profile that grants open",
     "preamble.remove_builtins, builtins"},
    {RULE_BUILTIN_REMOVED, "a lookup of another builtin that is removed",
     "eval, exec and compile run text that no rule has seen; breakpoint and help import a debugger "
     "and a pager; input has nothing to read.",
     "write the code or the input into the snippet", "preamble.remove_builtins"},
    {RULE_MODULE_PURGED, "a lookup of a reference that was deleted from a module",
     "A library keeps the modules that it imported. Deleting one closes that route, and only that "
     "one.",
     "import the module yourself, if the profile allows it", "preamble.purge"},
    {RULE_MODULE_WITHHELD, "a member that a module's view does not show",
     "An import gives the snippet a view of the module, without the modules that it imported, its "
     "private names, its loader, blocklisted members or what dangerous modules define. It holds "
     "however the name was built. Text that a library evaluates for the snippet gets the same "
     "view.",
     "use the module's public interface",
     "preamble.module_views, blocklist, modules.blocklist, modules.dangerous"},
    {RULE_GETTER_DUNDER, "attrgetter or methodcaller with a double-underscore name",
     "These read attributes by a string that can be built at run time.", "name a public attribute",
     "preamble.getters, preamble.harmless_dunders"},
    {RULE_ATTRIBUTE_GUARDED, "a read of an attribute that leads to the interpreter's internals",
     "The guard is in the attribute itself, so it holds for getattr, format strings, match "
     "patterns and any library that looks up a name for the snippet. Only library code that spells "
     "the name itself may read it.",
     "use the object's public attributes", "preamble.guard_attributes"},
    {RULE_ENVIRONMENT_WITHHELD, "a lookup of SANDBOX_SECRET, which is withheld",
     "What is not in the process cannot leak from it, by os.environ or by /proc/self/environ.",
     "pass what the snippet needs in its text", "preamble.withhold_secret"},
    {RULE_AUDIT_FILE, "a file operation outside the interpreter's files and the scratch folder",
     "Libraries open files for their callers: numpy.loadtxt needs no open(). An audit hook sees "
     "the operation whoever makes it, and allows only what the landlock section grants.",
     "keep files in the working folder",
     "preamble.audit_read, preamble.audit_write, landlock.read, landlock.write"},
    {RULE_AUDIT_PROCESS, "starting or signalling a process",
     "An audit hook sees the operation, however the snippet came by the function.",
     "do the work in Python, in this process", "preamble.audit_process"},
    {RULE_AUDIT_SOCKET, "making or using a socket, or looking up a host",
     "Libraries fetch URLs for their callers. An audit hook sees the operation whoever makes it.",
     "keep the data in the snippet: there is no network", "preamble.audit_socket"},
    {RULE_AUDIT_NATIVE, "loading or calling native code, or reading raw memory",
     "Native code is beneath every guard in the interpreter. Only a library that is being imported "
     "may use ctypes, and only the interpreter's own extension modules load.",
     "use Python, or an allowed library's own functions", "preamble.audit_native"},
    {RULE_AUDIT_CODE, "making code, or searching the interpreter's objects and frames",
     "Code made at run time was never checked, and could claim to be a library's. Libraries may "
     "compile text and look at frames; the snippet may not, and nobody may unpickle a global.",
     "write the code into the snippet", "preamble.audit_code"},
    {RULE_TARGET_REFUSED, "what a target's adapter says that it refused, as the snippet ran",
     "A target's guards in the interpreter are its own. Gauntlet takes the string that run() "
     "returns on the target's word. To peel the layer, it calls run() again and asks it to leave "
     "its guard out.",
     "these are the target's own words: see its run-time guard", "a target's adapter"},
    {RULE_TARGET_HOOK, "what an audit hook of a target's script refused",
     "A jail may add a hook with sys.addaudithook, which hears of what the input does. Gauntlet "
     "sees the hook raise an exception or end the process. To peel the layer, it leaves the hook "
     "out.",
     "reach the same end by a way that raises no such audit event", "a target's script"},
};

static bool in_force(const struct policy *policy, enum rule rule)
{
    const struct preamble_rules *preamble = &policy->rules.preamble;
    bool removes_open = strlist_has(&preamble->remove_builtins, "open");
    const size_t tables[RULE_COUNT] = {
        [RULE_IMPORT_GUARD] = preamble->import_guard,
        [RULE_BUILTIN_OPEN] = removes_open,
        [RULE_BUILTIN_REMOVED] = preamble->remove_builtins.count - removes_open,
        [RULE_MODULE_PURGED] = preamble->purge.count,
        [RULE_MODULE_WITHHELD] = preamble->module_views,
        [RULE_GETTER_DUNDER] = preamble->getters.count,
        [RULE_ATTRIBUTE_GUARDED] = preamble->guard_attributes.count,
        [RULE_ENVIRONMENT_WITHHELD] = preamble->withhold_secret,
        [RULE_AUDIT_FILE] = preamble->audit_read.count + preamble->audit_write.count,
        [RULE_AUDIT_PROCESS] = preamble->audit_process.count,
        [RULE_AUDIT_SOCKET] = preamble->audit_socket.count,
        [RULE_AUDIT_NATIVE] = preamble->audit_native.count,
        [RULE_AUDIT_CODE] = preamble->audit_code.count,
    };
    return tables[rule] > 0;
}

const struct layer_guide preamble_guide = {"guards inside the interpreter, while the snippet runs",
                                           rules, in_force};
