#!/bin/sh
# stage.sh FOLDER: lays out the pages for Doxygen in FOLDER/pages, and the figures in FOLDER/html.
set -eu
out=$1
cd "$(dirname "$0")/../.."
rm -rf "$out/pages" "$out/html"
mkdir -p "$out/pages" "$out/html"

label() {
    printf '%s' "$1" | sed 's|/README\.md$||; s|\.md$||; s|[^A-Za-z0-9]|-|g'
}

# add_page FILE [CONTENTS_PAGE]
add_page() {
    awk -v page="$1" -f docs/site/page.awk "$1" >"$out/pages/$number-$(label "$1").md"
    [ $# = 1 ] || printf -- '- @subpage %s\n' "$(label "$1")" >>"$2"
    number=$((number + 1))
}

# Doxygen lists pages in the order of their files' names.
number=100
for page in README.md docs/primer.md lessons/*/README.md docs/open[mc]*.md docs/glossary.md; do
    add_page "$page"
done

# Doxygen's search finds titles and not text, so each term of the glossary gets a page.
printf '# Terms {#terms}\n\n' >"$out/pages/650-terms.md"
sed -n '5,$s/^| \(.*\) |$/\1/p' docs/glossary.md | while IFS= read -r row; do
    term=${row%% | *}
    name=term-$(label "$term")
    printf -- '- @subpage %s\n' "$name" >>"$out/pages/650-terms.md"
    {
        printf '# %s {#%s}\n\n' "$term" "$name"
        printf '%s\n' "${row#* | }" | awk -v page=docs/glossary.md -f docs/site/page.awk
    } >"$out/pages/651-$name.md"
done

printf '# Exercises {#exercises}\n\n' >"$out/pages/700-exercises.md"
for page in lessons/*/exercises/*/task.md; do
    add_page "$page" "$out/pages/700-exercises.md"
done

printf '# Design notes {#design}\n\n' >"$out/pages/750-design.md"
for page in lessons/*/tuned/README.md; do
    add_page "$page" "$out/pages/750-design.md"
done

printf '# Manual {#manual}\n\n' >"$out/pages/800-manual.md"
for page in $(find docs -name '*.md' ! -name primer.md ! -name glossary.md ! -name 'open[mc]*' | sort); do
    add_page "$page" "$out/pages/800-manual.md"
done

printf '# Source of the lessons {#source}\n\n' >"$out/pages/900-source.md"
find lessons kernels -name '*.[ch]' -o -name '*.cl' -o -name '*.cpp' | sort | while read -r file; do
    printf -- '- @subpage %s\n' "$(label "$file")" >>"$out/pages/900-source.md"
    {
        printf '# %s {#%s}\n\n~~~~~{.c}\n' "$file" "$(label "$file")"
        cat "$file"
        printf '~~~~~\n'
    } >"$out/pages/901-$(label "$file").md"
done

find docs lessons \( -name '*.svg' -o -name '*.png' \) -exec cp {} "$out/html" \;
