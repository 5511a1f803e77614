"""What the tests of `parlab profile` share."""

import json

from harness import ROOT, Case

SAMPLES = ROOT / "tests" / "profile"
COUNTERS = [("global_load", "requests"), ("global_load", "sectors"), ("global_store", "requests"),
            ("global_store", "sectors"), ("local_load", "requests"), ("local_load", "wavefronts"),
            ("local_store", "requests"), ("local_store", "wavefronts")]


def eight_counters(profile):
    return [profile["counters"][group][name] for group, name in COUNTERS]


class ProfileCase(Case):
    def profile(self, *arguments, status=0, **options):
        return json.loads(self.expect(status, "profile", *arguments, "--json", "-",
                                      **options).stdout)

    def chip(self, body, *arguments, launch="global=inner,outer local=64,1", before=""):
        """The profile of a copy of one row of 64, with `body` in it."""
        path = self.write("mine.cl", f"""// launch: {launch}
            {before}
            kernel void chip(long outer, long extent, long inner, long index,
                             global const float *in, global float *out) {{
                const int i = get_global_id(0);
                {body}
                out[i] = in[i];
            }}""")
        return self.profile("chip", "--file", path, "--shape", "1x1x64", "--chip", "1:0",
                            *arguments)

    def host(self, body, *arguments, before=""):
        """The same in C, of 4,096 elements."""
        path = self.write("mine.c", f"""#include <omp.h>
            #include <stdlib.h>
            #include <string.h>
            {before}
            void chip(long outer, long extent, long inner, long index, const float *in,
                      float *out) {{
                {body}
                memcpy(out, in, inner * sizeof *in);
            }}""")
        return self.profile("chip", "--file", path, "--shape", "1x1x4096", "--chip", "1:0",
                            *arguments)
