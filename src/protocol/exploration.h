/* The question and the answer of MODE_EXPLORE, which are JSON objects.
 *
 * The snippet runs under the defence, as in any run. The search then starts from the value of its
 * last expression, or from the names that it can use, and goes outwards breadth first. It calls
 * nothing. A route is only a proposal: the defence may refuse any of its steps to a snippet.
 *
 * The question:
 *   from       "value" or "names"
 *   depth      the most steps of a route; with 0 the value is only described
 *   objects    the search ends after this many. No clock ends it, so load changes no answer
 *   wanted     signatures to report routes to, beside the dangerous objects and the secrets
 *   callables  how many routes to other callables to report, the target's own first
 *   avoid      steps that the search does not take:
 *     names, attributes   lists of them; "*" among the attributes means all
 *     private, special    true for every attribute like `_a`, and like `__a__`
 *     except              attributes that are taken in spite of "*" and those two
 *     steps               pairs of an owner's signature and a key, which is always a string here
 *     items               true for every item and index
 *
 * The answer:
 *   ran       the snippet's code was seen to start; under a tree walker, a part of it got a value
 *   value     an object; null if the snippet raised, was refused, or has no last expression
 *   names     with "from": "names", all that it may be able to use
 *   inserted  with that too, names that its compiled code uses and its text lacks, such as guards
 *   routes    each a list of steps, shortest first: one for each name, secret and signature
 *   objects   how many were seen
 *   complete  false if that limit ended the search
 *
 * There is no answer where Gauntlet cannot watch, or the target does not take Python.
 *
 * An object, in which a member that would be false is left out:
 *   is        its signature, which is the same in every run and every Python. It is one of
 *             "module os", "class subprocess.Popen", "function posix.system",
 *             "function builtins.open", "method int.bit_length" (which is bound), "frame NAME",
 *             "instance os._Environ", and "secret" for a text that holds a flag or a secret. A
 *             container, or an instance of the target's own, adds " #" and a digest of its keys or
 *             of what it holds.
 *   goal      if it is dangerous, its name in `reach`, such as "os" or "builtins.eval"
 *   callable  true if it can be called; `arity` is then how many arguments it needs, if known
 *   own       true if it, or its class, is defined in the target's own files
 *   plain     true for None, a number, a text, or a container of nothing else
 *
 * A step is the object that it leads to, with:
 *   by        "name", "attribute", "item" or "index"
 *   key       a string; for an index, a number */
#pragma once

#define EXPLORE_FROM_VALUE "value"
#define EXPLORE_FROM_NAMES "names"
#define SIGNATURE_OF_SECRET "secret"
