// The field table: bodies, their actuators and their looks.
#include "scene/fields/fields.h"

#include "scene/sensors/sensors.h"

// clang-format off
static const fgc_field actuator_fields[] = {
  FIELD("kind", TEXT, "A registered actuator, whose own fields go beside this one.", .text = "vector"),
  FIELD("action_multipliers", MAP,
        "Scales the range of each named channel, and so its effect. Zero disables the channel.",
        RANGE(0, 64), ITEM(NUMBER, .fallback = {1}, RANGE(0, 10))),
  FGC_FIELDS_END,
};

static const fgc_field part_fields[] = {
  FIELD("shape", TEXT, "The primitive to draw.",
        .flags = FGC_REQUIRED, .choices = "box|sphere|cylinder|cone|ring"),
  FIELD("size", LIST,
        "Three sides for a box, a radius for a sphere, radius and height for a cylinder or cone, "
        "major and tube radius for a ring.",
        .flags = FGC_OPTIONAL, .text = "[1, 1, 1]", RANGE(1, 3),
        ITEM(NUMBER, .flags = FGC_ABOVE_LOW, RANGE(0, 100))),
  FIELD("position", LIST, "Offset within the model: forward, left, up.",
        .flags = FGC_OPTIONAL, .text = "[0, 0, 0]", RANGE(3, 3),
        ITEM(NUMBER, WITHIN(FGC_LARGEST_COORDINATE))),
  FIELD("rotation", LIST, "Euler angles.",
        .flags = FGC_OPTIONAL, .text = "[0, 0, 0]", RANGE(3, 3), .unit = "rad",
        ITEM(NUMBER, WITHIN(FGC_LARGEST_COORDINATE))),
  FIELD("color", TEXT, "A CSS colour.", .flags = FGC_OPTIONAL, .text = "the model's", NAME_LENGTH),
  FGC_FLAG("emissive", false, "Makes the part glow."),
  FIELD("motion", TEXT, "Animates the part from the vehicle's speed and action.",
        .flags = FGC_OPTIONAL, .choices = "thrust|steer|wheel|rotor"),
  FGC_FIELDS_END,
};

const fgc_field fgc_visual_fields[] = {
  FIELD("look", TEXT, "How the body is drawn.",
        .flags = FGC_OPTIONAL, .choices = "model|shapes|marker|paint|rock|hidden",
        .text = "what suits the body"),
  FIELD("model", TEXT, "A registered model, for a vehicle or a body that has that look.",
        .flags = FGC_OPTIONAL | FGC_OPEN, .choices = "rocket|kart|drone|harvester|kit", NAME_LENGTH,
        .text = "rocket; kart for a forage vehicle with no visual; none with shapes"),
  FIELD("color", TEXT, "A CSS colour, such as #6ffff1.", .flags = FGC_OPTIONAL, NAME_LENGTH),
  FIELD("scale", NUMBER, "Enlarges the drawing, and not the body.",
        .flags = FGC_ABOVE_LOW, .fallback = {1}, RANGE(0, 100)),
  FIELD("parts", LIST, "The primitives of a kit, which needs them.",
        .flags = FGC_OPTIONAL, RANGE(1, 128), ITEM(OBJECT, .fields = part_fields)),
  FGC_FIELDS_END,
};

const fgc_field fgc_body_fields[] = {
  FIELD("name", TEXT, "For joints and formulas.", .flags = DESCRIPTIVE, NAME_LENGTH),
  FIELD("agent_type", TEXT, "An entry of agent_types that supplies this body's defaults.",
        .flags = DESCRIPTIVE, NAME_LENGTH),
  FGC_POINT("position", 0, 0, FGC_LARGEST_COORDINATE, "m", "Starting centre, in playable space."),
  FGC_POINT("velocity", 0, 0, FGC_LARGEST_FLOAT, "m/s", "Starting velocity."),
  FGC_NUMBER("angle", 0, -10000, 10000, "rad", "Starting heading, counterclockwise from the x axis."),
  FGC_NUMBER("omega", 0, -1000, 1000, "rad/s", "Starting spin."),
  FGC_NUMBER("radius", 0.5, 0.01, 100, "m", "Of the circle. With vertices, it only sizes the model."),
  FIELD("vertices", LIST, "A convex hull around the body's origin, in place of the circle.",
        .flags = FGC_OPTIONAL | FGC_RING, RANGE(3, FGC_MOST_HULL_VERTICES), .unit = "m",
        ITEM(POINT, WITHIN(FGC_LARGEST_SIDE))),
  FIELD("shapes", LIST, "Circles, capsules, boxes and polygons, in place of the circle or the hull.",
        .flags = FGC_OPTIONAL, RANGE(1, FGC_MOST_SHAPES), ITEM(OBJECT, .fields = fgc_shape_fields)),
  FGC_NUMBER("mass", 1, 0.000001, 100000, "kg", "With shapes, it defaults to their area times the density."),
  FGC_NUMBER("density", 10, 0.001, 100000, "kg/m²", "Gives a body with shapes its mass."),
  FGC_POINT("center_of_mass", 0, 0, FGC_LARGEST_SIDE, "m",
            "In the body's frame. With shapes and no inertia, it defaults to their centroid."),
  FIELD("inertia", NUMBER, "Rotational inertia about the centre of mass.",
        .flags = FGC_OPTIONAL, .text = "that of the shape at uniform density",
        RANGE(1e-12, 1e12), .unit = "kg·m²"),
  FGC_NUMBER("drag", 0.15, 0, 100, "1/s", "Rate at which velocity decays. Defaults to 0 on a body that a joint names."),
  FGC_NUMBER("angular_drag", 2, 0, 100, "1/s", "Rate at which spin decays. Likewise."),
  FGC_NUMBER("thrust", 12, 0, 100000, "N", "Force at full input. Thrusters have their own."),
  FGC_NUMBER("torque", 8, 0, 100000, "N·m", "Torque at full input. Karts and thrusters ignore it."),
  FGC_NUMBER("restitution", 0.25, 0, 1, NULL, "Share of the approach speed that a bounce returns. Defaults to 0 on a body that a joint names."),
  FGC_NUMBER("friction", 0.3, 0, 2, NULL, "Coefficient of friction in contacts."),
  FGC_NUMBER("floor_friction", 0, 0, 100, NULL, "Coefficient of dry friction on the floor, seen from above."),
  FGC_OBJECTS("wheels", fgc_wheel_fields, 0, FGC_MOST_WHEELS, "They roll freely and resist sliding, seen from above."),
  FGC_FLAG("fixed", false, "The body never moves."),
  FGC_FLAG("controlled", false, "Makes the body a vehicle, with action channels."),
  FIELD("flight_capable", FLAG, "On a vehicle, turns flight on unless environment.flight is given.",
        .flags = FGC_COSMETIC),
  FGC_FLAG("cargo", false, "The body can be hooked, and delivered to a base."),
  FGC_FLAG("respawn", false, "Delivered cargo returns at a random clear place, unless it is kept."),
  FGC_FLAG("solid", true, "When false, it touches nothing, walls included."),
  FIELD("path", OBJECT, "Formulas of time that it follows. It pushes other bodies and is never pushed.",
        .flags = FGC_OPTIONAL, .fields = fgc_path_fields),
  NAMED_POINTS("Places in its own frame, by the names that formulas call them."),
  FIELD("sensors", LIST, "What it reads of itself and its surroundings, for formulas and policies.",
        .flags = DESCRIPTIVE, RANGE(0, FGC_MOST_SENSORS_OF_BODY), ITEM(OBJECT, .fields = fgc_sensor_fields)),
  FIELD("actuator", ACTUATOR, "How a vehicle's action becomes force and torque.",
        .fields = actuator_fields),
  FIELD("visual", OBJECT, "How the body is drawn.", .flags = FGC_COSMETIC, .fields = fgc_visual_fields),
  FIELD("bounding_radius", NUMBER, NULL, .flags = FGC_DERIVED | FGC_COSMETIC),
  FIELD("hook", FLAG, NULL, .flags = FGC_DERIVED),
  FIELD("jointed", FLAG, NULL, .flags = FGC_DERIVED),
  FGC_FIELDS_END,
};

const fgc_field fgc_agent_type_fields[] = {
  FIELD("label", TEXT, "Its name in the vehicle picker.", .flags = FGC_OPTIONAL, .text = "its key"),
  FIELD("extends", TEXT, "Another type of this scene, which supplies this one's defaults.",
        .flags = FGC_OPTIONAL, NAME_LENGTH),
  FIELD("physics", OBJECT, "Any body fields but agent_type.", .fields = fgc_body_fields),
  FIELD("visual", OBJECT, "Any visual fields.", .fields = fgc_visual_fields),
  FGC_FIELDS_END,
};
// clang-format on
