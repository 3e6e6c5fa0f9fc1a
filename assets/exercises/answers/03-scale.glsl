mat4 scale(vec3 factors) {
    mat4 matrix = mat4(1.0);
    matrix[0][0] = factors.x;
    matrix[1][1] = factors.y;
    matrix[2][2] = factors.z;
    return matrix;
}
