"""The GLSL programs: one for a die's body, and one for the art that is cut into it.

Lengths are in radii about the die's centre, with x right, y up the screen and z to the eye.
"""

MOST_ARTS = 20

_COMMON = """#version 330 core
uniform mat3 turn;      // from the die's own axes
uniform vec3 framing;   // its centre and its radius, as shares of half the tile
uniform vec3 colour;
uniform int finish;
uniform float calm;     // from 0 to 1: how far swirl and glare give way to a small numeral
const int RESIN = 0, METAL = 1, WOOD = 2;
const vec3 EYE = vec3(0, 0, 7.5);
"""

_PLACING = """
out vec3 own;
void place(vec3 point) {
    own = point;
    vec3 seen = turn * point;
    float depth = 1 - seen.z / EYE.z;
    gl_Position = vec4(seen.xy * framing.z + framing.xy * depth, 0, depth);
}
"""

_LIGHTING = """
in vec3 own;
out vec4 pixel;
const vec3 LAMP = normalize(vec3(-0.46, 0.6, 0.66));
// A little lower than the lamp, so that its glare misses the face that is to be read.
const vec3 BOX = normalize(vec3(-0.62, 0.62, 0.48));

// GLSL leaves pow undefined for a negative base, which rounding can give, and for 0 to the 0.
// The result is never quite zero, so even a black die has a hue.
float power(float base, float exponent) { return pow(max(base, 1e-6), exponent); }
vec3 power(vec3 base, vec3 exponent) { return pow(max(base, 1e-6), exponent); }

float soft_box(vec3 ray, vec3 towards, vec2 size, float blur) {
    vec3 across = normalize(cross(towards, vec3(0.25, 1, 0)));
    vec2 at = vec2(dot(ray, across), dot(ray, cross(across, towards)));
    at /= max(dot(ray, towards), 0.02);
    float outside = length(max(abs(at) - size, 0)) - 0.1;
    return (1 - smoothstep(-blur, blur, outside)) * max(0.15, 1 + 1.5 * at.y);
}

// What a mirror shows: one soft box, its bounce from the far wall, and the felt below.
vec3 room(vec3 ray, float blur) {
    float box = soft_box(ray, BOX, vec2(0.42, 0.2), blur);
    float bounce = soft_box(ray, normalize(vec3(0.8, -0.5, 0.15)), vec2(0.12, 0.9), 2 * blur);
    vec3 around = mix(vec3(0.01, 0.07, 0.05), vec3(0.03), smoothstep(-0.5, 0.4, ray.z));
    return around + vec3(9.5, 9.2, 8.8) * box + vec3(0.7, 0.8, 1) * bounce;
}

// Two pours of resin, stirred: folding space a few times draws them out into threads.
float swirl(vec3 at) {
    at = 2.1 * at + 9 * colour;
    at += 0.75 * sin(1.3 * at.yzx + 1);
    at += 0.42 * sin(2.3 * at.zxy + 2);
    at += 0.17 * sin(4.7 * at.yzx + 4);
    at += 0.06 * sin(9.1 * at.zxy);
    return at.x + 0.7 * at.y + 0.5 * at.z;
}

vec3 resin(vec3 normal, vec3 sight) {
    vec3 base = power(colour, vec3(2.2));
    float peak = max(base.r, max(base.g, base.b));
    float paleness = min(base.r, min(base.g, base.b));
    // The swirl lies under the surface, so it shifts against the numerals as the die turns.
    float flow = swirl(own + 0.16 * (refract(sight, normal, 0.66) * turn));
    float cloud = smoothstep(-0.9, 0.8, sin(2.3 * flow) + 0.25 * sin(9.7 * flow));
    float thread = power(0.5 + 0.5 * sin(4.6 * flow + 1), 12);
    float quiet = calm * (1 - smoothstep(0.45, 0.9, length((turn * own).xy)));
    cloud = mix(cloud, 0.62, 0.8 * quiet);
    thread *= 1 - quiet;
    vec3 hue = base / peak;
    float lightness = dot(base, vec3(0.3, 0.6, 0.1));
    vec3 deep = base * mix(hue * hue, vec3(1), 0.4 + 0.6 * paleness);
    deep *= mix(0.24, 1, min(1, 0.85 * lightness));
    vec3 body = mix(deep, base * 1.15, cloud);
    // Threads are pale in a dark resin, and amber in a pale one.
    body += thread * mix(0.34 * sqrt(base * peak) + 0.02, vec3(-0.12, -0.3, -0.55), paleness);

    float lit = max(dot(normal, normalize(LAMP + vec3(0, 0, 0.4))), 0);
    float pearl = power(max(dot(normal, normalize(LAMP - sight)), 0), 9) * cloud;
    // Light that went in on the lamp's side comes out, deeply dyed, on the other.
    float through = smoothstep(-0.1, 1, dot(turn * own, vec3(0.55, -0.75, -0.1)));
    vec3 dye = mix(deep, base, cloud) * mix(hue, vec3(-0.12, -0.2, -0.42), paleness);
    vec3 shade = power(hue, vec3(0.6 * paleness * (1 - lit)));  // a pale resin's shade is warm
    body *= 0.1 + 0.08 * paleness + (1.4 - 0.3 * paleness) * lit * lit + 0.3 * pearl;
    return max(body, 0) * shade + 0.85 * through * max(dye, 0);
}

vec3 glazed(vec3 under, vec3 normal, vec3 sight, float gloss) {
    float fresnel = 0.045 + 0.955 * power(1 - max(dot(normal, -sight), 0), 5);
    return mix(under, room(reflect(sight, normal), 0.07), gloss * fresnel);
}

vec3 paint(vec3 shade, vec3 normal) {
    return power(shade, vec3(2.2)) * (0.25 + 1.05 * max(dot(normal, LAMP), 0));
}

vec3 material(vec3 normal, vec3 sight) {
    if (finish == METAL) {
        float brushed = sin(95 * dot(own, vec3(1, 0.8, 0.6)) + 3 * swirl(own));
        vec3 ray = reflect(sight, normal);
        float towards = 0.5 + 0.5 * dot(ray, LAMP);
        float sheen = power(towards, 5) * (0.85 + 0.6 * sin(26 * towards)) + 0.3 * towards;
        vec3 mirrored = 0.07 + 0.25 * room(ray, 0.3) + (1.3 + 0.04 * brushed) * sheen;
        return power(colour, vec3(2.2)) * mirrored + 0.012 * room(ray, 0.1);
    }
    if (finish == WOOD) return glazed(paint(colour, normal), normal, sight, 0.4);
    return glazed(resin(normal, sight), normal, sight, 1 - 0.55 * calm);
}

// Polishing leaves a face a little domed, so the lamp slides across it and does not blink.
vec3 domed(vec3 normal) {
    vec3 seen = turn * own;
    return normalize(normal + 0.3 * (seen - normal * dot(seen, normal)));
}

vec3 on_screen(vec3 light) {
    float peak = max(light.r, max(light.g, light.b));
    float rolled = peak < 0.75 ? peak : 1 - 0.0625 / (peak - 0.5);
    light = mix(vec3(rolled), light * rolled / max(peak, 1e-4), 1 / (1 + 0.3 * (peak - rolled)));
    return power(light, vec3(1 / 2.2));
}
"""

BODY = (
    _COMMON
    + _PLACING
    + """
layout(location = 0) in vec3 point;
layout(location = 1) in vec3 outward;
layout(location = 2) in float bend;
centroid out vec3 facing;  // or a sliver at the outline would be lit by a normal from outside it
centroid out float edge;
void main() {
    edge = bend;
    facing = turn * outward;
    place(point);
}
""",
    _COMMON
    + _LIGHTING
    + """
centroid in vec3 facing;
centroid in float edge;
void main() {
    vec3 normal = domed(normalize(facing)), sight = normalize(turn * own - EYE);
    vec3 light = material(normal, sight);
    // An edge is thin, so light gets through it. That also keeps a dark die clear of the felt.
    float thin = finish == RESIN ? smoothstep(0, 0.8, edge) : 0;
    light += thin * (0.25 * light + 0.2 * power(colour, vec3(2)));
    // It is polished too, and draws the lamp out into a line.
    float glint = power(max(dot(normal, normalize(LAMP - sight)), 0), 9);
    if (finish != WOOD) light += (0.5 - 0.3 * calm) * smoothstep(0.2, 0.7, edge) * (glint + 0.03);
    pixel = vec4(on_screen(light), 1);
}
""",
)

ART = (
    _COMMON
    + _PLACING
    + f"uniform vec2 emphasis[{MOST_ARTS}];  // half the side of each art, and its strength"
    + """
uniform vec2 grid;  // the atlas's columns and rows
layout(location = 0) in vec3 centre;
layout(location = 1) in vec3 right;
layout(location = 2) in vec3 down;
layout(location = 3) in vec2 corner;
layout(location = 4) in vec2 which;  // its number among the arts, and its seat
out vec2 spot;
flat out mat3 axes;
flat out float strength;
flat out vec2 wall;
void main() {
    vec2 mine = emphasis[int(which.x)];
    float row = floor((which.y + 0.5) / grid.x);
    spot = (vec2(which.y - row * grid.x, row) + 0.5 + 0.5 * corner) / grid;
    axes = turn * mat3(right, down, cross(down, right));
    strength = mine.y;
    wall = 0.008 / mine.x / grid;
    place(centre + mine.x * (corner.x * right + corner.y * down));
}
""",
    _COMMON
    + _LIGHTING
    + """
uniform sampler2D atlas;
in vec2 spot;
flat in mat3 axes;
flat in float strength;
flat in vec2 wall;
float cut(vec2 away) { return texture(atlas, spot + away * wall, 0.7).a; }
void main() {
    vec4 ink = texture(atlas, spot, -0.4);
    vec2 slope = vec2(cut(vec2(1, 0)) - cut(vec2(-1, 0)), cut(vec2(0, 1)) - cut(vec2(0, -1)));
    float shade = 1 - cut(2.4 * (LAMP * axes).xy);  // of the wall that is nearer the lamp
    float cover = max(ink.a, min(1, 1.5 * length(slope)));
    if (cover < 0.004) discard;
    vec3 sight = normalize(turn * own - EYE), level = domed(axes[2]);
    vec3 normal = normalize(level + 1.1 * (axes * vec3(slope, 0)));
    vec3 floor_ = paint(ink.rgb / max(ink.a, 0.004), normalize(level + LAMP)) * (1 - 0.7 * shade);
    vec3 filled = glazed(floor_, normal, sight, 0.06);
    vec3 light = mix(on_screen(material(normal, sight)), on_screen(filled), ink.a * strength);
    pixel = vec4(light, 1) * cover * min(1, 0.25 + 1.5 * strength);
}
""",
)
