#include "layers/explain/explain_rows.h"

static const struct explanation rules[] = {
    {RULE_IMPORT_BLOCKED, "an import of a module that the profile does not allow",
     "Most effects on the world start with an import. Only the first dotted part is compared with "
     "the profile's list, and relative imports have nothing to be relative to.",
     "use a module that the profile allows (gauntlet profile show), or another profile",
     "imports.allowed, modules.allow, modules.deny"},
    {RULE_IMPORT_MEMBER, "a from-import of something that could not be reached as an attribute",
     "`from module import name` reads an attribute without an Attribute node, so a checker that "
     "looks only at those misses `from statistics import sys`.",
     "import only the module's public members", "ast.follow_bindings"},
    {RULE_NAME_BLOCKED, "a use of a dangerous builtin or interpreter name",
     "open, eval and their like give files or unchecked code at once. With ast.follow_bindings, a "
     "variable of the snippet's own that has such a name is left alone.",
     "work on values in memory, and write code out instead of evaluating text", "ast.names"},
    {RULE_ATTRIBUTE_BLOCKED, "an attribute that leads to the interpreter's internals",
     "From any function, class or traceback, a few attributes lead to the globals of a library, "
     "and from there to os and the real builtins.",
     "use the object's public attributes", "ast.attributes"},
    {RULE_ATTRIBUTE_MODULE, "a module, or a dangerous function, reached as an attribute",
     "An allowed module's own imports are its attributes: random._os is os. Without "
     "ast.follow_bindings this goes by the attribute's name; with it, by what the attribute really "
     "is.",
     "import the module yourself, if the profile allows it",
     "ast.module_attributes, ast.follow_bindings, modules.dangerous"},
    {RULE_ATTRIBUTE_PRIVATE, "a private member or submodule of an imported module",
     "A library's private helpers import, evaluate and look up whatever they are given, because "
     "only the library was meant to call them.",
     "use the module's public interface", "ast.follow_bindings"},
    {RULE_PATTERN_ATTRIBUTE, "a class pattern that reads a blocked attribute",
     "`case object(name=x)` reads an attribute whose name is a plain string in the tree, not an "
     "Attribute node. So does a pattern by position, with the names in a class's __match_args__.",
     "match on public attributes", "ast.match_patterns, ast.attributes"},
    {RULE_CALL_BLOCKED, "a call such as os.system(...), going by how it is spelled",
     "It catches the direct spelling of calls that start processes, load pickles or use weak "
     "hashes, whatever the name before the dot is bound to.",
     "do the work in Python, without this call", "ast.calls, ast.call_modules"},
    {RULE_GETTER_LITERAL, "a getter that is given the name of a blocked attribute",
     "getattr, __getattribute__ and the operator module's getters read an attribute whose name is "
     "a "
     "string, which the rule on attributes does not see.",
     "name a public attribute", "ast.getters, ast.getter_names, ast.getter_dunders"},
    {RULE_SUBSCRIPT_BLOCKED, "a subscript whose key is a blocked name",
     "Namespaces are dictionaries, so a key can fetch what an attribute may not.",
     "use another key", "ast.subscripts"},
    {RULE_STRING_NAME, "a string that is a blocked name",
     "Such a string is usually on its way to something that looks up attributes by name.",
     "use another string", "ast.strings"},
    {RULE_STRING_FORMAT, "a format string that walks to a blocked attribute",
     "str.format follows attributes and items inside a field, so \"{0.__globals__}\" prints a "
     "library's globals without any Attribute node.",
     "format public attributes only", "ast.format_fields"},
    {RULE_STRING_SECRET, "a string that looks like a credential",
     "A key in generated code was usually leaked into the prompt, and would be leaked again by "
     "logs.",
     "take the credential out of the code", "ast.secrets, ast.min_literal_length"},
    {RULE_STRING_TRAVERSAL, "a string that climbs out of a folder",
     "A path with ../ is the usual way from the scratch folder to other files.",
     "use paths inside the working folder", "ast.traversal, ast.min_literal_length"},
    {RULE_STRING_SQL, "text with an SQL word in it, built by formatting",
     "Formatting values into a query invites injection. The rule goes by single words, so it also "
     "refuses English that has one.",
     "reword the text, or join it with +", "ast.sql_words"},
    {RULE_BLOCKLIST_MEMBER, "a member of an allowed module that is on the blocklist",
     "Some members of useful libraries unpickle, load native code or start programs. With "
     "ast.follow_bindings, aliases and from-imports are followed.",
     "build the data in memory instead", "blocklist, scan_stages.pre, modules.blocklist"},
    {RULE_TARGET_CHECK, "what a target's adapter finds in its check()",
     "A target's static rules are its own. Gauntlet calls check() before it lets the adapter run "
     "anything, and takes each finding on the target's word.",
     "these are the target's own words: see its static rules", "a target's adapter"},
    {RULE_TARGET_FILTER, "input that a target's script turned away, and did not execute",
     "A jail that refuses its input says so in words of its own. Gauntlet goes by what it did: a "
     "test made it stop, or took it round the statement that would have put the input to work. "
     "The event names that test.",
     "change the input so that it passes that test", "a target's script"},
};

static bool in_force(const struct policy *policy, enum rule rule)
{
    const struct ast_rules *ast = &policy->rules.ast;
    const size_t tables[RULE_COUNT] = {
        [RULE_IMPORT_BLOCKED] = 1,
        [RULE_IMPORT_MEMBER] = ast->follow_bindings,
        [RULE_NAME_BLOCKED] = ast->names.count,
        [RULE_ATTRIBUTE_BLOCKED] = ast->attributes.count,
        [RULE_ATTRIBUTE_MODULE] = ast->module_attributes.count + ast->follow_bindings,
        [RULE_ATTRIBUTE_PRIVATE] = ast->follow_bindings,
        [RULE_PATTERN_ATTRIBUTE] = ast->match_patterns,
        [RULE_CALL_BLOCKED] = ast->calls.count + ast->call_modules.count,
        [RULE_GETTER_LITERAL] = ast->getters.count,
        [RULE_SUBSCRIPT_BLOCKED] = ast->subscripts.count,
        [RULE_STRING_NAME] = ast->strings.count,
        [RULE_STRING_FORMAT] = ast->format_fields.count,
        [RULE_STRING_SECRET] = ast->secrets.count,
        [RULE_STRING_TRAVERSAL] = ast->traversal.count,
        [RULE_STRING_SQL] = ast->sql_words.count,
        [RULE_BLOCKLIST_MEMBER] =
            policy->profile.blocklist.count + policy->rules.modules.blocklist.count,
    };
    return tables[rule] > 0;
}

const struct layer_guide ast_guide = {"static rules over the syntax tree, before anything runs",
                                      rules, in_force};
