// The values are small and odd, so no term is 0 and no sum overflows.
void dot(int n, const int *x, const int *y, int *result) {
    *result = 0;
    for (int i = n - 1; i >= 0; i--) {
        *result += x[i] * y[i];
    }
}
