// The field table: joints, motors, shapes and wheels.
#include "scene/fields/fields.h"

#define LARGEST_FORCE 1e9
#define LARGEST_MASK 2147483647

// A value at its fallback adds nothing to a scene's identity. So an optional field whose absence
// means something else has a fallback that no scene may give it.

// clang-format off
static const fgc_field motor_fields[] = {
  FIELD("kind", TEXT, "What the input, times the gear, sets: the force or torque, the wanted q, or the wanted v.",
        .text = "force", .choices = "force|position|velocity"),
  FGC_NUMBER("gear", 1, -LARGEST_FORCE, LARGEST_FORCE, NULL, "Multiplies the input."),
  FGC_POINT("range", -1, 1, FGC_LARGEST_JOINT_VALUE, NULL, "The least and the greatest input."),
  FGC_NUMBER("stiffness", 100, 0, LARGEST_FORCE, NULL, "A position servo's force for each unit of error in q."),
  FGC_NUMBER("damping", 10, 0, LARGEST_FORCE, NULL, "A servo's force for each unit of error in v."),
  FIELD("force_limit", NUMBER, "The greatest force or torque that it gives.",
        .flags = FGC_OPTIONAL, .text = "none", .fallback = {-1}, RANGE(0, LARGEST_FORCE), .unit = "N or N·m"),
  FGC_FIELDS_END,
};

const fgc_field fgc_joint_fields[] = {
  FIELD("name", TEXT, "For formulas and programs. It also names the motor's channel.",
        .flags = DESCRIPTIVE, .text = "joint_ and its index", NAME_LENGTH),
  FIELD("kind", TEXT, "A hinge turns, a slider slides, and a weld does neither.",
        .text = "hinge", .choices = "hinge|slider|weld"),
  FIELD("body", TEXT, "The name of the body that it carries. A body's joints act in their order.",
        .flags = FGC_REQUIRED | FGC_COSMETIC, NAME_LENGTH),
  FIELD("parent", TEXT, "The name of the body that carries it.",
        .flags = DESCRIPTIVE, .text = "the world", NAME_LENGTH),
  FGC_POINT("anchor", 0, 0, FGC_LARGEST_SIDE, "m", "A hinge's pivot, in the frame of the body that it carries."),
  FGC_POINT("axis", 1, 0, FGC_LARGEST_SIDE, NULL, "A slider's direction, in the same frame."),
  FGC_FLAG("clockwise", false, "A hinge's q grows clockwise."),
  FGC_NUMBER("reference", 0, -FGC_LARGEST_JOINT_VALUE, FGC_LARGEST_JOINT_VALUE, "rad or m",
             "Its q when the bodies are where the scene puts them."),
  FIELD("q", NUMBER, "Starting value. The bodies follow.",
        .flags = FGC_OPTIONAL, .text = "reference", WITHIN(FGC_LARGEST_JOINT_VALUE), .unit = "rad or m"),
  FGC_NUMBER("v", 0, -1000, 1000, "rad/s or m/s", "Starting speed."),
  FIELD("limits", POINT, "The least and the greatest q.",
        .flags = FGC_OPTIONAL, .text = "none", .fallback = {1, -1}, WITHIN(FGC_LARGEST_JOINT_VALUE), .unit = "rad or m"),
  FGC_NUMBER("damping", 0, 0, LARGEST_FORCE, NULL, "Force against each unit of v."),
  FGC_NUMBER("stiffness", 0, 0, LARGEST_FORCE, NULL, "Force against each unit of q away from rest."),
  FIELD("rest", NUMBER, "The q at which the spring is slack.",
        .flags = FGC_OPTIONAL, .text = "reference", WITHIN(FGC_LARGEST_JOINT_VALUE), .unit = "rad or m"),
  FGC_NUMBER("friction", 0, 0, LARGEST_FORCE, "N or N·m", "Dry friction: it sticks under a smaller force."),
  FGC_NUMBER("armature", 0, 0, LARGEST_FORCE, "kg or kg·m²", "Inertia of its own, as of a geared rotor."),
  FIELD("motor", OBJECT, "Gives it an action channel.", .flags = FGC_OPTIONAL, .fields = motor_fields),
  FIELD("body_index", INTEGER, NULL, .flags = FGC_DERIVED),
  FIELD("parent_index", INTEGER, NULL, .flags = FGC_DERIVED),
  FGC_FIELDS_END,
};

const fgc_field fgc_shape_fields[] = {
  FIELD("kind", TEXT, "Decides which of the next seven fields it reads.",
        .text = "circle", .choices = "circle|capsule|box|polygon"),
  FGC_POINT("position", 0, 0, FGC_LARGEST_SIDE, "m", "Centre of a circle or a box, in the body's frame."),
  FGC_NUMBER("angle", 0, -10000, 10000, "rad", "Turns a box."),
  FIELD("size", POINT, "Width and height of a box.", .fallback = {1, 1}, RANGE(0.0001, FGC_LARGEST_SIDE), .unit = "m"),
  FGC_POINT("from", -0.5, 0, FGC_LARGEST_SIDE, "m", "Centre of one end of a capsule."),
  FGC_POINT("to", 0.5, 0, FGC_LARGEST_SIDE, "m", "Centre of its other end."),
  FIELD("vertices", LIST, "The corners of a polygon, which may be concave.",
        .flags = FGC_OPTIONAL | FGC_RING, RANGE(3, FGC_MOST_SHAPE_VERTICES), .unit = "m",
        ITEM(POINT, WITHIN(FGC_LARGEST_SIDE))),
  FIELD("radius", NUMBER, "Of a circle or a capsule. It grows a box or a polygon, and rounds its corners.",
        .flags = FGC_OPTIONAL, .text = "0.5 for a circle; 0.1 for a capsule; else 0", RANGE(0, 100), .unit = "m"),
  FIELD("friction", NUMBER, "Coefficient of friction in contacts.",
        .flags = FGC_OPTIONAL, .text = "the body's", .fallback = {-1}, RANGE(0, 10)),
  FIELD("color", TEXT, "A CSS colour.", .flags = DESCRIPTIVE, .text = "the body's", NAME_LENGTH),
  FGC_FLAG("solid", true, "If false, it is drawn and weighed, and touches nothing."),
  FGC_FLAG("touches_walls", true, "If false, it passes through walls."),
  FGC_INTEGER("layers", 1, 0, LARGEST_MASK, "The layers that it is on, one to a bit."),
  FGC_INTEGER("touches", 1, 0, LARGEST_MASK,
              "The layers that it touches. Two shapes meet if either touches a layer of the other."),
  FIELD("outline", LIST, NULL, .flags = FGC_DERIVED | FGC_COSMETIC, ITEM(POINT, WITHIN(FGC_LARGEST_FLOAT))),
  FGC_FIELDS_END,
};

const fgc_field fgc_wheel_fields[] = {
  FGC_POINT("position", 0, 0, FGC_LARGEST_SIDE, "m", "In the body's frame."),
  FGC_NUMBER("angle", 0, -10000, 10000, "rad", "The direction in which it rolls."),
  FGC_NUMBER("grip", 1, 0, 1000, NULL, "The greatest sideways force, over its equal share of the body's weight."),
  FIELD("radius", NUMBER, "Only sizes the drawing.",
        .flags = FGC_COSMETIC, .fallback = {0.15}, RANGE(0.001, 100), .unit = "m"),
  FGC_FIELDS_END,
};

const fgc_field fgc_no_contact_fields[] = {
  FIELD("a", TEXT, "The name of one body.", .flags = FGC_REQUIRED | FGC_COSMETIC, NAME_LENGTH),
  FIELD("b", TEXT, "The name of another.", .flags = FGC_REQUIRED | FGC_COSMETIC, NAME_LENGTH),
  FIELD("a_index", INTEGER, NULL, .flags = FGC_DERIVED),
  FIELD("b_index", INTEGER, NULL, .flags = FGC_DERIVED),
  FGC_FIELDS_END,
};
// clang-format on
