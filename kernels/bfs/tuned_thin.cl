// A whole level in one small launch, for a frontier with few edges.
//
// A deep graph has thousands of such levels. On a GPU each is over almost as soon as it is
// launched, so what counts is to launch once and not twice, and not to visit the whole bitmap. A
// discoverer therefore does `collect`'s work itself. Nobody could clear `next` in time, so each
// launch clears the tally that the one after it will add to.
#define THIN_LANES 4

kernel void thin_level(global const long *offsets, global const int *targets, uint capacity,
                       uint most_edges, global const tally *frontier, global tally *next,
                       global tally *after_next, global piece *queue, global uint *visited,
                       global uint *reached, global int *level, global int *parent) {
    const tally now = *frontier;
    const bool is_thin = now.edges <= most_edges && now.pieces <= capacity;
    if (get_global_id(0) == 0) {
        after_next->vertices = after_next->edges = after_next->pieces = 0;
        if (is_thin) {
            next->depth = now.depth + 1;
            next->unvisited = sub_sat(now.unvisited, now.vertices);
        } else {
            *next = now; // It waits for `advance`.
        }
    }
    global const piece *from = queue + now.depth % 2 * capacity;
    global piece *to = queue + (now.depth + 1) % 2 * capacity;
    const uint teams = get_global_size(0) / THIN_LANES;
    for (uint slot = get_global_id(0) / THIN_LANES; is_thin && slot < now.pieces; slot += teams) {
        const piece p = {from[slot].vertex, from[slot].number};
        const long begin = first_edge(offsets, p);
        const long stop = min(begin + PIECE, offsets[p.vertex + 1]);
        for (long edge = begin + get_global_id(0) % THIN_LANES; edge < stop; edge += THIN_LANES) {
            const uint neighbour = targets[edge];
            const long degree = degree_of(offsets, neighbour); // Fetched while the claim is made.
            if (!(atomic_or(&visited[neighbour / 32], bit_of(neighbour)) & bit_of(neighbour))) {
                const uint place = atomic_add(&next->pieces, pieces_in(degree));
                atomic_inc(&next->vertices);
                atomic_add(&next->edges, degree);
                atomic_or(&reached[neighbour / 32], bit_of(neighbour));
                level[neighbour] = now.depth + 1;
                parent[neighbour] = p.vertex;
                enqueue(to, capacity, place, neighbour, degree);
            }
        }
    }
}
