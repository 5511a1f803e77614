void frontier_edges(int n, const int *mask, const int *degree, int *total) {
    *total = 0;
    for (int vertex = 0; vertex < n; vertex++) {
        *total += mask[vertex] ? degree[vertex] : 0;
    }
}
