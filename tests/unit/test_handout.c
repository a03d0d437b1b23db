/* What is inferred from a Dockerfile and from a script's text, with no file read and nothing run.
 */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "policy/handout/handout.h"
#include "policy/handout/placeholder.h"
#include "policy/target/target_flag.h"

#define APP "FROM python:3.12-slim\nWORKDIR /app\nCOPY jail.py flag.txt run.sh ./\n"
#define START "\nCMD python3 jail.py"
#define PLAIN "{'script': 'jail.py', 'workdir': '/app'}"

struct example {
    const char *dockerfile;
    const char *keys;   /* some of those inferred, as JSON with ' for "; null for one that is not */
    const char *said;   /* a part of a remark or, without keys, of the error; NULL for no remark */
    const char *second; /* the text of run.sh */
};

static void put(struct target_files *files, const char *name, const char *text)
{
    struct target_file file = {.mode = text ? S_IFREG : S_IFDIR,
                               .bytes = {.data = (char *)text, .len = text ? strlen(text) : 0}};
    assert_true(target_files_put(files, name, &file, IGNORE_ERROR));
}

static bool has_keys(const json_t *keys, const char *spelled)
{
    char *text = xstrdup(spelled);
    for (char *at = text; (at = strchr(at, '\''));)
        *at = '"';
    json_t *wanted = json_loads(text, 0, NULL);
    bool has = wanted;
    for (void *at = json_object_iter(wanted); at; at = json_object_iter_next(wanted, at)) {
        const json_t *value = json_object_get(keys, json_object_iter_key(at));
        has = has && json_equal(value ? value : json_null(), json_object_iter_value(at));
    }
    json_decref(wanted);
    free(text);
    return has;
}

static void check(const struct example *example)
{
    struct target_files files = {0};
    put(&files, "Dockerfile", example->dockerfile);
    put(&files, "jail.py", "#!/usr/bin/env -S python3 -u\neval(input())\n");
    put(&files, "flag.txt", "ctf{fake}\n");
    put(&files, "run.sh", example->second ? example->second : "");
    put(&files, "lib", NULL);
    put(&files, "lib/a.py", "");
    put(&files, "lib/b.css", "body{margin:0}");
    json_t *keys = json_object();
    struct strlist remarks = {0};
    struct error error = {""};
    bool ok = handout_describe(&files, NULL, keys, &remarks, &error);
    char *said = ok ? strlist_join(&remarks, "\n") : xstrdup(error.message);
    if (ok != (example->keys != NULL) || (ok && !has_keys(keys, example->keys)) ||
        (example->said ? !strstr(said, example->said) : *said))
        fail_msg("%s\ngave %s\nand said: %s", example->dockerfile, json_dumps(keys, 0), said);
    free(said);
    strlist_free(&remarks);
    json_decref(keys);
    target_files_free(&files);
}

#define CHECK_EACH(...)                                                                            \
    do {                                                                                           \
        (void)state;                                                                               \
        static const struct example examples[] = {__VA_ARGS__};                                    \
        for (size_t i = 0; i < ARRAY_LEN(examples); i++)                                           \
            check(&examples[i]);                                                                   \
    } while (0)

SHORT_ROWS_BEGIN
/* clang-format off */
static void the_python_is_told_from_the_image(void **state)
{
    CHECK_EACH(
        {APP START, "{'deployed_python': '3.12'}"},
        {"ARG V=3.10.4\nFROM --platform=amd64 docker.io/library/python:${V}-alpine@sha256:12\n"
         "COPY jail.py ." START, "{'deployed_python': '3.10.4', 'workdir': '/'}"},
        {"FROM python@sha256:12\nCOPY jail.py ." START, "{'deployed_python': 'unknown'}"},
        {"FROM python@sha256:12\n# Python 3.10.12 on linux\nCOPY jail.py ." START, "{'deployed_python': '3.10.12'}", "Dockerfile:2: only this comment"},
        {"# Python 2.7 is too old\n" APP START, "{'deployed_python': '3.12'}"},
        {"FROM python:3-slim\nCOPY jail.py ." START, "{'deployed_python': 'unknown'}"},
        {"FROM pypy:3.10\nCOPY jail.py ." START, "{'deployed_python': 'pypy3.10'}"},
        {"FROM ubuntu:22.04\nCOPY jail.py ." START, "{'deployed_python': '3.10'}"},
        {"FROM ubuntu:22.04\nCOPY jail.py .\nCMD python2 jail.py", "{'deployed_python': '2.7'}"});
}

static void files_are_where_they_are_copied(void **state)
{
    CHECK_EACH(
        {APP "COPY lib/ lib\nARG D=other\nADD [\"lib\", \"/opt/$D\"]\nRUN rm run.sh" START,
         "{'files': ['jail.py', 'lib'], 'place': {'/opt/other': 'lib'}}"},
        {APP "COPY lib/*.py /etc\nRUN cp -r /etc/a.py b.py && mv run.sh /srv" START,
         "{'place': {'b.py': 'lib/a.py', '/etc/a.py': 'lib/a.py', '/srv/run.sh': 'run.sh'}}"},
        {APP "RUN useradd -m ctf\nCOPY lib/a.py /home/ctf" START,
         "{'place': {'/home/ctf/a.py': 'lib/a.py'}}"},
        {APP "COPY <<'E' a\n# $A\nE\nRUN <<E\ncat >b <<-F\n\t${A:-1}\n\tF\necho 2 >>b\nE" START,
         "{'write': {'a': '# $A\\n', 'b': '1\\n2\\n'}}"},
        {"# escape=`\nfrom python:3.12\nworkdir `\n# why\n\n  /app\ncopy jail.py ." START, PLAIN},
        {APP "USER ctf" START, "{'writable': null}"},
        {APP START, "{'writable': true}"},
        {"FROM python\nWORKDIR /tmp\nCOPY jail.py ." START, "{'script': 'jail.py', 'workdir': null}",
         "the cell uses /tmp itself"},
        {APP "COPY lib/a.py /etc/ld.so.preload" START, "{'place': null}",
         "/etc/ld.so.preload is left out"});
}

static void pwn_red_jail_has_a_root_of_its_own(void **state)
{
    CHECK_EACH(
        {"FROM python:3.13 AS app\nENV A=1\nCOPY flag.txt /\nFROM pwn.red/jail:0.4\n"
         "COPY --from=app / /srv\nCOPY jail.py /srv/app/run\nENV JAIL_MEM=5M JAIL_ENV_B='2 3'",
         "{'script': 'run', 'workdir': '/app', 'place': {'run': 'jail.py'}, 'env': {'B': '2 3'},"
         " 'flag_only_at': ['/flag.txt'], 'deployed_python': '3.13', 'writable': null}"},
        {"FROM pwn.red/jail\nCOPY --from=python:3.10 / /srv\nCOPY run.sh /srv/app/run\n"
         "COPY jail.py /srv/app/", "{'script': 'jail.py', 'deployed_python': '3.10'}", NULL,
         "#!/bin/sh\nexec python3 jail.py 2>&1\n"});
}

static void the_flag_is_where_its_placeholder_is(void **state)
{
    CHECK_EACH(
        {APP START, "{'flag_only_at': ['/app/flag.txt'], 'flag_like': 'ctf{fake}\\n'}"},
        {APP "RUN mv flag.txt \"/f-$(tr -dc a-f </dev/urandom | fold -w 24 | head -n 1)\"" START,
         "{'flag_only_at': ['/f-{random:24}']}"},
        {APP "RUN D=/`openssl rand -hex 4`; mkdir $D && mv flag* $D" START,
         "{'flag_only_at': ['/{random:8}/flag.txt']}"},
        {APP "RUN rm flag.txt; echo -n 'a1{b}' > /prize" START,
         "{'flag_only_at': ['/prize'], 'flag_like': 'a1{b}'}"},
        {"FROM python\nCOPY jail.py real_flag.txt /app/\nWORKDIR /app" START,
         "{'flag_only_at': ['/app/real_flag.txt'], 'flag_like': null}"},
        {APP "RUN rm flag.txt\nENV FLAG x1{a b}\nENV CFLAGS=-O OTHER_FLAG=/flag" START,
         "{'flag_only_at': ['$FLAG'], 'env': {'CFLAGS': '-O', 'OTHER_FLAG': '/flag'}}"},
        {APP "ENV FLAG=x1{y}\nCMD ./run.sh", "{'flag_only_at': ['/flag']}", NULL,
         "rm flag.txt\necho $FLAG > /flag\nexport FLAG=gone\npython jail.py"},
        {APP "RUN chmod 400 flag.txt" START, PLAIN, "the mode 400 is not kept"});
}

static void wrappers_are_seen_through(void **state)
{
    CHECK_EACH(
        {APP "CMD [\"socat\", \"-T9\", \"TCP-LISTEN:1,fork\", \"EXEC:'python3 jail.py',pty\"]", PLAIN},
        {APP "CMD socat tcp-l:1,fork exec:\"timeout -s 9 60 ./jail.py\",stderr", PLAIN},
        {APP "ENTRYPOINT [\"tini\", \"--\", \"python\", \"-uB\"]\nCMD [\"jail.py\"]", PLAIN},
        {APP "WORKDIR /\nCMD ynetd -p 1 -d /app 'env A=1 python3 jail.py'",
         "{'script': 'jail.py', 'workdir': '/app', 'env': {'A': '1'}}"},
        {APP "ENTRYPOINT [\"/app/run.sh\"]\nCMD [\"python\", \"jail.py\"]", PLAIN, NULL,
         "#!/bin/bash\r\nset -e\r\ncd \"$(dirname \"$0\")\"\r\nexec \"$@\"\r\n"},
        {APP "COPY run.sh /etc/xinetd.d/ctf\nCMD /etc/init.d/xinetd start; sleep infinity",
         "{'script': 'app/jail.py', 'workdir': '/'}", NULL,
         "service ctf {\n # server = /bin/sh\n server = /usr/bin/python3\n"
         " server_args = -u /app/jail.py\n}"},
        {APP "FROM kctf\nCOPY --from=0 / /chroot\nCOPY run.sh /cfg\nCMD nsjail --config /cfg",
         "{'script': 'jail.py', 'env': {'A': '1'}, 'deployed_python': '3.12'}", "without nsjail",
         "cwd: \"/app\"\nenvar: \"A=1\"\nexec_bin { path: \"/bin/python3\" arg: \"jail.py\" }"},
        {APP "CMD python3 -S jail.py", "{'command': ['python', '-S', 'jail.py']}"},
        {APP "CMD python3 jail.py easy", "{'command': ['python', 'jail.py', 'easy']}"},
        {APP "CMD bash run.sh", "{'command': ['bash', 'run.sh']}", NULL,
         "read -r line\necho $line | python3 jail.py"});
}

static void what_is_not_understood_is_said(void **state)
{
    CHECK_EACH(
        {APP "RUN true \\\n && gcc a.c" START, PLAIN, "Dockerfile:4: Gauntlet does not run \"gcc a.c"},
        {APP "COPY other.py ." START, PLAIN, "the handout has no other.py"},
        {APP "ADD https://example.invalid/a ." START, PLAIN, "fetches nothing"},
        {APP "ONBUILD RUN a" START, PLAIN, "the instruction ONBUILD"},
        {APP "ENV LD_PRELOAD=/a PYTHONUNBUFFERED=1" START, "{'env': null}", "$LD_PRELOAD is not set"},
        {APP "RUN apt-get install -y socat python3-a no-such-thing\nRUN pip3 install -U pip 'b>2' -r run.sh"
         START, "{'packages': ['a', 'b', 'c==1.0']}", "lacks: no-such-thing", "# d\nc[e]==1.0 ; f\n"},
        {APP "CMD node jail.js", NULL, "it starts node, which is not Python"},
        {APP "CMD gunicorn jail:app", NULL, "a web server"},
        {APP "CMD python other.py", NULL, "/app/other.py, which does not come from the handout"},
        {APP "CMD ./run.sh", NULL, "more than 16 programs", "./run.sh"},
        {APP "RUN sh run.sh" START, NULL, "more steps than", "sh run.sh; sh run.sh; sh run.sh; sh run.sh\n"
         "sh run.sh; sh run.sh; sh run.sh; sh run.sh; sh run.sh; sh run.sh; sh run.sh; sh run.sh"},
        {APP, PLAIN, "has no CMD, so jail.py is taken"},
        {"FROM python", NULL, "needs a CMD"},
        {"# nothing", NULL, "no FROM"});
}
/* clang-format on */
SHORT_ROWS_END

static void a_placeholder_is_told_from_other_strings(void **state)
{
    (void)state;
    static const char *const found[][2] = {
        {"flag = \"ctf{REDACTED}\"", "ctf{REDACTED}"},
        {"a = 'x{y}'\nFLAG: bytes = b'''ab{c}\\n'''", "ab{c}"},
        {"names = {'the_secret': 'ab{c}'}", "ab{c}"},
        {"print('ab{fake_flag}')", "ab{fake_flag}"},
        {"flag = os.getenv('FLAG', 'ab{testing}')", "ab{testing}"},
        {"FLAG = 'REDACTED'", "REDACTED"},
    };
    static const char *const others[] = {"flag = f'ctf{secret}'",
                                         "flag = rf'ctf{secret}'",
                                         "flag = 'ctf{0}'.format(a)",
                                         "flag = 'ctf{%s}' % a",
                                         "flag_format = 'ctf{...}'",
                                         "flag = 'ctf{a}'\nflag.format(a=1)",
                                         "input('ctf{your_flag}')",
                                         "print('give me ctf{flag}')",
                                         "# flag = 'ctf{REDACTED}'",
                                         "greeting = 'hello{name}'",
                                         "flag = 'ctf{' + a + '}'",
                                         "flag = 'fake_flag.txt'",
                                         "re.match('ctf{[a-z_]+}', a)",
                                         "if flag == 'ab{c}': pass",
                                         "flag = '"};
    for (size_t i = 0; i < ARRAY_LEN(found); i++) {
        char *literal = placeholder_in_script(found[i][0], false);
        assert_string_equal(literal ? literal : found[i][0], found[i][1]);
        free(literal);
    }
    for (size_t i = 0; i < ARRAY_LEN(others); i++)
        if (placeholder_in_script(others[i], false))
            fail_msg("%s", others[i]);
    char *literal = placeholder_in_settings(".env", "A=b{c}\nFLAG=ab{c}\n");
    assert_string_equal(literal, "ab{c}");
    free(literal);
}

static void a_random_flag_keeps_the_shape_that_leaves_enough_digits(void **state)
{
    (void)state;
    static const struct {
        const char *like, *start;
        size_t digits;
        const char *end;
    } shapes[] = {{"xy{twelve chars}\n", "xy{", 12, "}\n"},
                  {"xy{too short}", "xy{", 32, "}"},
                  {"ZZZZZZZZZZZZZZ\n", "", 14, "\n"},
                  {"REDACTED\n", "FLAG{", 32, "}\n"}};
    for (size_t i = 0; i < ARRAY_LEN(shapes); i++) {
        char *flag = target_flag_make(&(struct target){.flag_like = (char *)shapes[i].like});
        const char *body = flag + strlen(shapes[i].start);
        assert_int_equal(strncmp(flag, shapes[i].start, strlen(shapes[i].start)), 0);
        assert_int_equal(strspn(body, "0123456789abcdef"), shapes[i].digits);
        assert_string_equal(body + shapes[i].digits, shapes[i].end);
        free(flag);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_python_is_told_from_the_image),
        cmocka_unit_test(files_are_where_they_are_copied),
        cmocka_unit_test(pwn_red_jail_has_a_root_of_its_own),
        cmocka_unit_test(the_flag_is_where_its_placeholder_is),
        cmocka_unit_test(wrappers_are_seen_through),
        cmocka_unit_test(what_is_not_understood_is_said),
        cmocka_unit_test(a_placeholder_is_told_from_other_strings),
        cmocka_unit_test(a_random_flag_keeps_the_shape_that_leaves_enough_digits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
