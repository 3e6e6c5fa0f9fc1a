mat3 normal_matrix(mat4 model) {
    return transpose(inverse(mat3(model)));
}
