// Turns bodies and joints into links, parents first, and mounts each body on one.
#include "scene/mechanism/plane.h"
#include "scene/mechanism/stages.h"

enum {
  UNMOUNTED = -1,
  FREE_BODY_LINKS = 3
};

// A spring of stiffness k adds this times h²k to its joint's inertia. Above a quarter, the step is
// stable at any stiffness; unlike an implicit spring, it loses no energy.
static const double SPRING_INERTIA_SHARE = 1.0 / 3;

typedef struct {
  const fgc_scene *scene;
  fgc_mechanism *mechanism;
  const fgc_value *bodies, *joints;
  fgc_frame *frames;  // [link]: where each is, as authored
  int *joint_numbers; // [joints->count]: each one's place among the hinges and sliders
} link_builder;

static int add_link(const link_builder *builder, fgc_link link, fgc_frame frame) {
  int index = builder->mechanism->link_count++;
  builder->mechanism->links[index] = link;
  builder->frames[index] = frame;
  return index;
}

// A free body's coordinates are its own words in the row.
static int add_free_links(const link_builder *builder, int body) {
  int words = FGC_HEADER_WORDS + body * FGC_BODY_WORDS;
  const fgc_link links[FREE_BODY_LINKS] = {
      {FGC_LINK_SLIDER, .position_word = FGC_BODY_X, FGC_BODY_VELOCITY_X, .axis = {1, 0}},
      {FGC_LINK_SLIDER, .position_word = FGC_BODY_Y, FGC_BODY_VELOCITY_Y, .axis = {0, 1}},
      {FGC_LINK_HINGE, .position_word = FGC_BODY_ANGLE, FGC_BODY_SPIN, .sense = 1},
  };
  int parent = 0;
  for (int i = 0; i < FREE_BODY_LINKS; i++) {
    fgc_link link = links[i];
    link.parent = parent;
    link.body = body;
    link.position_word += words;
    link.speed_word += words;
    link.channel = -1;
    parent = add_link(builder, link, frame_of(builder->bodies->members[body]));
  }
  builder->mechanism->has_free_bodies = true;
  return parent;
}

static fgc_motor motor_of(const fgc_value *motor) {
  const fgc_value *limit = fgc_member(motor, "force_limit");
  fgc_motor result = {.gain = fgc_setting_number(motor, "gear"),
                      .limit = fgc_present(limit) ? (float)limit->number : __FLT_MAX__};
  if (fgc_kind_is(motor, "position")) {
    result.stiffness = fgc_setting_number(motor, "stiffness");
    result.damping = fgc_setting_number(motor, "damping");
    result.gain *= result.stiffness;
  } else if (fgc_kind_is(motor, "velocity")) {
    result.damping = fgc_setting_number(motor, "damping");
    result.gain *= result.damping;
  }
  return result;
}

static fgc_joint joint_of(const fgc_value *values, int link) {
  const fgc_value *limits = fgc_member(values, "limits");
  fgc_motor motor = motor_of(fgc_member(values, "motor"));
  return (fgc_joint){
      .body = fgc_setting_integer(values, "body_index"),
      .index = values->index,
      .link = link,
      .channel = -1,
      .limited = fgc_present(limits),
      .low = (float)limits->x,
      .high = (float)limits->y,
      .friction = fgc_setting_number(values, "friction"),
      .motor = motor,
      .limited_servo = motor.limit < __FLT_MAX__ && motor.stiffness + motor.damping > 0,
  };
}

// The damper is implicit: taking its force at the step's end adds h × damping to the inertia.
static void set_forces(fgc_link *link, const fgc_joint *joint, const fgc_value *values,
                       double step) {
  link->drive = joint->limited_servo ? (fgc_motor){0} : joint->motor;
  link->drive.stiffness += fgc_setting_number(values, "stiffness");
  link->drive.damping += fgc_setting_number(values, "damping");
  link->preload = fgc_setting_number(values, "stiffness") * fgc_setting_number(values, "rest");
  link->armature = fgc_setting_number(values, "armature");
  link->added_inertia = (float)(link->armature + step * link->drive.damping +
                                SPRING_INERTIA_SHARE * step * step * link->drive.stiffness);
}

// A link's frame keeps its parent's angle as authored, so only its coordinate turns it.
static int add_joint_link(const link_builder *builder, const fgc_value *values, int parent) {
  fgc_joint *joint = &builder->mechanism->joints[builder->joint_numbers[values->index]];
  *joint = joint_of(values, builder->mechanism->link_count);
  builder->mechanism->has_limits |= joint->limited;
  builder->mechanism->has_drives |= joint->limited_servo || joint->friction > 0;
  fgc_frame body = frame_of(builder->bodies->members[joint->body]);
  fgc_frame carrier = builder->frames[parent];
  fgc_frame own = {body.origin, carrier.angle};
  fgc_link link = {.parent = parent,
                   .body = joint->body,
                   .reference = fgc_setting_number(values, "reference"),
                   .channel = -1};
  if (fgc_kind_is(values, "hinge")) {
    link.kind = FGC_LINK_HINGE;
    link.sense = fgc_setting_flag(values, "clockwise") ? -1 : 1;
    own.origin = place_out_of(body, place_named(values, "anchor"));
  } else {
    fgc_place axis = place_rotate(place_named(values, "axis"), body.angle - carrier.angle);
    link.kind = FGC_LINK_SLIDER;
    link.axis = place_rounded(place_scale(axis, 1 / fgc_length(axis.x, axis.y)));
  }
  link.offset = place_rounded(place_into(carrier, own.origin));
  set_forces(&link, joint, values, builder->scene->substep_seconds);
  return add_link(builder, link, own);
}

static void mount_on(const link_builder *builder, int body, int link) {
  const fgc_value *values = builder->bodies->members[body];
  fgc_frame frame = builder->frames[link];
  fgc_frame own = {place_into(frame, frame_of(values).origin),
                   frame_of(values).angle - frame.angle};
  builder->mechanism->centres[body] = fgc_setting_point(values, "center_of_mass");
  builder->mechanism->mounts[body] = (fgc_mount){
      .link = link,
      .position = place_rounded(own.origin),
      .centre = place_rounded(place_out_of(own, place_named(values, "center_of_mass"))),
      .angle = (float)own.angle,
      .heading = place_rounded(place_rotate((fgc_place){1, 0}, own.angle)),
  };
}

// Returns the body's link. Its ancestors are mounted first.
static int mount(const link_builder *builder, int body) {
  const fgc_mechanism *mechanism = builder->mechanism;
  const fgc_value *values = builder->bodies->members[body];
  if (mechanism->mounts[body].link != UNMOUNTED) {
    return mechanism->mounts[body].link;
  }
  int link = mechanism->parents[body] >= 0 ? mount(builder, mechanism->parents[body]) : 0;
  if (!fgc_setting_flag(values, "jointed") && !fgc_setting_flag(values, "fixed")) {
    link = add_free_links(builder, body);
  }
  for (int i = 0; i < builder->joints->count; i++) {
    const fgc_value *joint = builder->joints->members[i];
    if (fgc_setting_integer(joint, "body_index") == body && !fgc_kind_is(joint, "weld")) {
      link = add_joint_link(builder, joint, link);
    }
  }
  mount_on(builder, body, link);
  return link;
}

static void add_bases(const link_builder *builder) {
  add_link(builder, (fgc_link){.body = -1}, (fgc_frame){0});
  for (int body = 0; body < builder->bodies->count; body++) {
    const fgc_value *values = builder->bodies->members[body];
    builder->mechanism->mounts[body].link = UNMOUNTED;
    builder->mechanism->parents[body] = -1;
    if (builder->scene->bodies[body].scripted) {
      mount_on(builder, body, add_link(builder, (fgc_link){.body = body}, frame_of(values)));
    }
  }
  builder->mechanism->base_count = builder->mechanism->link_count;
}

static void read_joints(const link_builder *builder) {
  fgc_mechanism *mechanism = builder->mechanism;
  for (int i = 0; i < builder->joints->count; i++) {
    const fgc_value *joint = builder->joints->members[i];
    mechanism->parents[fgc_setting_integer(joint, "body_index")] =
        fgc_setting_integer(joint, "parent_index");
    builder->joint_numbers[i] = mechanism->joint_count;
    mechanism->joint_count += !fgc_kind_is(joint, "weld");
  }
}

static void weigh_link(const fgc_scene *scene, int index) {
  fgc_mechanism *mechanism = scene->mechanism;
  double mass = 0;
  double inertia = 0;
  fgc_place moment = {0, 0};
  for (int i = 0; i < scene->body_count; i++) {
    const fgc_body *body = &scene->bodies[i];
    fgc_place centre = {mechanism->mounts[i].centre.x, mechanism->mounts[i].centre.y};
    if (mechanism->mounts[i].link == index) {
      mass += body->mass;
      moment = place_advance(moment, centre, body->mass);
      inertia += body->inertia + body->mass * place_dot(centre, centre);
    }
  }
  fgc_link *link = &mechanism->links[index];
  link->mass = (float)mass;
  link->centre = place_rounded(place_scale(moment, mass > 0 ? 1 / mass : 0));
  link->inertia = (float)inertia;
  mechanism->total_mass += link->mass;
}

static int depth_of(const fgc_mechanism *mechanism, int link) {
  int depth = 0;
  for (; link >= mechanism->base_count; link = mechanism->links[link].parent) {
    depth++;
  }
  return depth;
}

bool fgc_build_links(fgc_build *build) {
  const fgc_scene *scene = build->scene;
  fgc_mechanism *mechanism = scene->mechanism;
  const fgc_value *joints = fgc_member(build->compiler.root, "joints");
  int most_links = 1 + FREE_BODY_LINKS * scene->body_count + joints->count;
  link_builder builder = {
      .scene = scene,
      .mechanism = mechanism,
      .bodies = fgc_member(build->compiler.root, "bodies"),
      .joints = joints,
      .frames = fgc_scratch(&build->compiler, most_links, sizeof(fgc_frame)),
      .joint_numbers = fgc_scratch(&build->compiler, joints->count, sizeof(int)),
  };
  mechanism->links = fgc_scene_memory(build, most_links, sizeof(fgc_link));
  mechanism->joints = fgc_scene_memory(build, joints->count, sizeof(fgc_joint));
  mechanism->mounts = fgc_scene_memory(build, scene->body_count, sizeof(fgc_mount));
  mechanism->parents = fgc_scene_memory(build, scene->body_count, sizeof(int));
  mechanism->centres = fgc_scene_memory(build, scene->body_count, sizeof(fgc_point));
  if (!fgc_compiler_ok(&build->compiler)) {
    return false;
  }
  add_bases(&builder);
  read_joints(&builder);
  for (int body = 0; body < scene->body_count; body++) {
    mount(&builder, body);
  }
  for (int link = mechanism->base_count; link < mechanism->link_count; link++) {
    weigh_link(scene, link);
    mechanism->depth = fgc_max_int(mechanism->depth, depth_of(mechanism, link));
  }
  return true;
}
