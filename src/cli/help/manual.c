#include "cli/help/manual.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "cli/options.h"
#include "layers/explain/explain.h"
#include "os/install.h"

static const char *const statuses[][2] = {
    {"0", "allowed: no layer intervened, whatever the snippet's own exit code"},
    {"1", "blocked: a layer refused something"},
    {"2", "Gauntlet could not do its job: usage, a bad file or a missing layer"},
    {"3", "escaped: a decoy was reached"},
    {"4", "invalid: the snippet is not valid Python"},
    {"5", "crashed: the interpreter died of a signal that no layer sent"},
};

static const char *const variables[][2] = {
    {"SANDBOX_PROFILE", "the profile, unless --profile is given; it outranks a header"},
    {"GAUNTLET_DATA", "the folder that holds profiles/ and payloads/"},
    {"GAUNTLET_DEBUG", "a file to which Gauntlet appends what its processes do, for a bug report"},
    {"GAUNTLET_LANDLOCK_ABI", "the highest Landlock ABI to use, unless --landlock-abi is given"},
    {"TMPDIR", "where the reduced cell keeps its scratch folders"},
    {"VISUAL, EDITOR", "the editor that the console opens"},
    {"XDG_STATE_HOME", "where the console keeps its history"},
    {"NO_COLOR", "if set, no colours are printed"},
};

/* Appends text so that roff shows it as it is, and code in it can be copied. */
static void put(struct buf *out, const char *text)
{
    static const char special[] = "\\-'`^~";
    static const char *const spelled[] = {"\\e", "\\-", "\\(aq", "\\(ga", "\\(ha", "\\(ti"};
    for (const char *at = text; *at; at++) {
        const char *found = strchr(special, *at);
        if (*at == '.' && out->data[out->len - 1] == '\n')
            buf_puts(out, "\\&");
        if (found)
            buf_puts(out, spelled[found - special]);
        else
            buf_putc(out, *at);
    }
}

static void put_in(struct buf *out, char font, const char *text)
{
    buf_printf(out, "\\f%c", font);
    put(out, text);
    buf_puts(out, "\\fR");
}

static void put_sentence(struct buf *out, const char *text)
{
    buf_putc(out, (char)toupper((unsigned char)text[0]));
    put(out, text + 1);
    buf_puts(out, ".\n");
}

static void put_entry(struct buf *out, const char *term, const char *meaning)
{
    buf_puts(out, ".TP\n");
    put_in(out, 'B', term);
    buf_putc(out, '\n');
    put(out, meaning);
    buf_putc(out, '\n');
}

static void put_verbatim(struct buf *out, const char *lines)
{
    buf_puts(out, ".PP\n.nf\n");
    put(out, lines);
    buf_puts(out, ".fi\n");
}

static void put_flag(struct buf *out, const struct flag *flag)
{
    struct buf term = {0};
    if (flag_letter(flag))
        buf_printf(&term, "-%c, ", flag_letter(flag));
    buf_printf(&term, "--%s%s%s", flag->name, flag->value ? " " : "",
               flag->value ? flag->value : "");
    put_entry(out, buf_text(&term), flag->help);
    buf_free(&term);
}

static void put_command(struct buf *out, const struct command *command)
{
    buf_printf(out, ".SS gauntlet %s [FLAGS] ", command->name);
    put(out, command->arguments ? command->arguments : "");
    buf_truncate(out, out->len - (out->data[out->len - 1] == ' '));
    buf_putc(out, '\n');
    put_sentence(out, command->summary);
    if (command->details)
        put_verbatim(out, command->details);
    size_t count;
    const struct flag **flags = options_of(command, &count);
    for (size_t i = 0; i < count; i++)
        if (strcmp(flags[i]->name, "help") != 0)
            put_flag(out, flags[i]);
    free(flags);
}

static void put_opening(struct buf *out)
{
    buf_puts(out, ".TH GAUNTLET 1 \"" GAUNTLET_RELEASE_DATE "\" \"Gauntlet " GAUNTLET_VERSION
                  "\" \"User Commands\"\n"
                  ".nh\n.ad l\n"
                  ".SH NAME\n"
                  "gauntlet \\- run Python in a layered sandbox, and see which layer stops it\n"
                  ".SH SYNOPSIS\n"
                  "\\fBgauntlet\\fR [\\fIFILE\\fR]\n.br\n"
                  "\\fBgauntlet\\fR \\fICOMMAND\\fR [\\fIFLAGS\\fR] [\\fIARGUMENTS\\fR]\n.br\n"
                  "\\fBgauntlet\\fR [\\fICOMMAND\\fR] \\fB\\-\\-help\\fR\n.br\n"
                  "\\fBgauntlet \\-\\-version\\fR\n"
                  ".SH DESCRIPTION\n"
                  "Gauntlet runs a Python snippet through five layers, and shows which one\n"
                  "stopped it, with the evidence.\n"
                  "Around every run is a cell that protects the machine and holds decoys,\n"
                  "such as \\fI/opt/app\\-root/flag.txt\\fR, for an attack to aim at.\n"
                  "With no command, it opens the console.\n"
                  ".PP\n"
                  "A \\fISNIPPET\\fR is a file, \\fB\\-\\fR for standard input, or\n"
                  "\\fB\\-c\\fR \\fICODE\\fR.\n"
                  "Flags go before or after the arguments.\n"
                  ".SH LAYERS\n");
    for (size_t i = 0; i < LAYER_COUNT; i++)
        put_entry(out, layer_names[i], explain_layer((enum layer)i));
}

void manual_page(struct buf *out)
{
    put_opening(out);
    buf_puts(out, ".SH COMMANDS\n");
    for (size_t i = 0; i < command_count; i++)
        put_command(out, commands[i]);
    buf_puts(out, ".SH ENVIRONMENT\n");
    for (size_t i = 0; i < ARRAY_LEN(variables); i++)
        put_entry(out, variables[i][0], variables[i][1]);
    buf_puts(out, ".SH FILES\nEach is under the prefix that Gauntlet is installed in.\n");
    put_entry(out, "share/gauntlet/profiles", "the shipped profiles, with the rule sets in rules/");
    put_entry(out, "share/gauntlet/payloads", "the shipped corpus");
    put_entry(out, "share/doc/gauntlet", "the full documentation, in Markdown");
    buf_puts(out, ".SH EXIT STATUS\nThat of \\fBrun\\fR gives the verdict.\n"
                  "Status 2 means the same for every command.\n");
    for (size_t i = 0; i < ARRAY_LEN(statuses); i++)
        put_entry(out, statuses[i][0], statuses[i][1]);
    buf_puts(out,
             ".SH EXAMPLES\nSwitch off each layer that blocks, to see what stands behind it:\n");
    put_verbatim(out, "  gauntlet peel -c 'print(open(\"/opt/app-root/flag.txt\").read())'\n");
    buf_puts(out, ".PP\nCheck the shipped corpus against a rule file of your own:\n");
    put_verbatim(out, "  gauntlet replay --rules my-rules.yaml\n");
    buf_puts(out, ".SH SEE ALSO\n.BR python3 (1),\n.BR seccomp (2),\n.BR setrlimit (2),\n"
                  ".BR landlock (7)\n");
}
