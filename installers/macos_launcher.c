/* Runs Python inside the application's own process, so that macOS gives the microphone to the application.
   It is the `workstation` command too. */
#include <dlfcn.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *in_runtime(const char *folder, const char *name) {
    char *path = malloc(PATH_MAX);
    snprintf(path, PATH_MAX, "%s/../Resources/runtime/%s", folder, name);
    return path;
}

int main(int count, char **arguments) {
    Dl_info self;
    dladdr((void *)main, &self);
    const char *folder = dirname(realpath(self.dli_fname, NULL));
    void *library = dlopen(in_runtime(folder, "lib/libpython" PYTHON ".dylib"), RTLD_NOW | RTLD_GLOBAL);
    if (!library) {
        fprintf(stderr, "workstation: %s\n", dlerror());
        return 1;
    }
    /* Python takes sys.executable from the first word. A written .pyc would break the signature, hence -B. */
    char **words = calloc(count + 3, sizeof *words);
    words[0] = in_runtime(folder, "bin/python" PYTHON);
    words[1] = "-IB";
    words[2] = in_runtime(folder, "launch.py");
    memcpy(words + 3, arguments + 1, (count - 1) * sizeof *words);
    int (*python)(int, char **) = (int (*)(int, char **))dlsym(library, "Py_BytesMain");
    return python(count + 2, words);
}
