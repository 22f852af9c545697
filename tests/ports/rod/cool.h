#ifdef __cplusplus
extern "C"
#endif
    void
    cool(float *heat, int n, int steps);
