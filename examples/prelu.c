/* PReLU with one slope a channel, on an image whose channels come last. */
#include <lanewise/lanewise.h>

#include <stdio.h>
#include <stdlib.h>

static void check(lw_status status) {
    if (status == LW_SUCCESS) return;
    fprintf(stderr, "lanewise: %s\n", lw_last_error());
    exit(1);
}

int main(void) {
    /* Two pixels of three channels. The dims are in the order n, c, h, w whatever the layout. */
    const float src[] = {-8, -8, -8, 1, -2, 3};
    const float slopes[] = {0.5F, 0.25F, 0.125F};
    float dst[6];

    lw_tensor_desc image, weights;
    check(lw_tensor_desc_init(&image, LW_F32, 4, (int64_t[]){1, 3, 1, 2}, "nhwc"));
    check(lw_tensor_desc_init(&weights, LW_F32, 1, (int64_t[]){3}, NULL));

    lw_primitive_desc *pd;
    lw_primitive *prelu;
    check(lw_prelu_forward_desc_create(&pd, LW_PRELU_CHANNEL, 1, &image, &weights, &image, NULL));
    check(lw_primitive_create(&prelu, pd));
    printf("prelu (%s):", lw_primitive_desc_impl(pd));
    lw_primitive_desc_destroy(pd);

    const void *inputs[] = {src, slopes};
    void *outputs[] = {dst};
    check(lw_primitive_execute(prelu, inputs, 2, outputs, 1, NULL));
    lw_primitive_destroy(prelu);

    for (int i = 0; i < 6; ++i) printf(" %g", dst[i]);
    printf("\n");
    return 0;
}
