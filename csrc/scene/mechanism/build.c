// Assembles a scene's mechanism: its links and pieces, and then what acts on them.
#include "scene/limits.h"
#include "scene/mechanism/plane.h"
#include "scene/mechanism/stages.h"

// m. A rigid tether shorter than this has no direction to speak of.
static const double PIN_LENGTH = 1e-4;

static void add_wheels(fgc_mechanism *mechanism, const fgc_value *body) {
  const fgc_value *wheels = fgc_member(body, "wheels");
  const fgc_mount *mount = &mechanism->mounts[body->index];
  fgc_frame frame = {{mount->position.x, mount->position.y}, mount->angle};
  float weight = fgc_setting_number(body, "mass") * FGC_FLOOR_GRAVITY;
  for (int i = 0; i < wheels->count; i++) {
    fgc_frame wheel = frame_of(wheels->members[i]);
    mechanism->wheels[mechanism->wheel_count++] = (fgc_wheel){
        .body = body->index,
        .position = place_rounded(place_out_of(frame, wheel.origin)),
        .axle = place_rounded(place_rotate((fgc_place){0, 1}, frame.angle + wheel.angle)),
        .grip = fgc_setting_number(wheels->members[i], "grip") * weight / (float)wheels->count,
    };
  }
}

// The rubbing is spread as the mass is, so it resists spin at the radius of gyration.
static void add_skid(fgc_mechanism *mechanism, const fgc_value *body) {
  float mass = fgc_setting_number(body, "mass");
  float friction = fgc_setting_number(body, "floor_friction");
  if (friction > 0) {
    mechanism->skids[mechanism->skid_count++] =
        (fgc_skid){body->index, friction * mass * FGC_FLOOR_GRAVITY,
                   fgc_sqrt(fgc_setting_number(body, "inertia") / mass)};
  }
}

static bool build_floor(fgc_build *build, const fgc_value *bodies) {
  fgc_mechanism *mechanism = build->scene->mechanism;
  int wheels = 0;
  for (int i = 0; i < bodies->count; i++) {
    wheels += fgc_setting_count(bodies->members[i], "wheels");
  }
  mechanism->wheels = fgc_scene_memory(build, wheels, sizeof(fgc_wheel));
  mechanism->skids = fgc_scene_memory(build, bodies->count, sizeof(fgc_skid));
  for (int i = 0; mechanism->wheels && mechanism->skids && i < bodies->count; i++) {
    add_wheels(mechanism, bodies->members[i]);
    add_skid(mechanism, bodies->members[i]);
  }
  return fgc_compiler_ok(&build->compiler);
}

static fgc_tie tie_of(const fgc_scene *scene, const fgc_value *values) {
  const fgc_tether *tether = &scene->tethers[values->index];
  if (tether->cable) {
    return (fgc_tie){.anchor_a = {-scene->bodies[tether->source].radius, 0}, .rope = true};
  }
  bool rigid = fgc_setting_flag(values, "rigid");
  return (fgc_tie){.anchor_a = fgc_setting_point(values, "anchor_a"),
                   .anchor_b = fgc_setting_point(values, "anchor_b"),
                   .rope = fgc_setting_flag(values, "rope"),
                   .rigid = rigid,
                   .pin = rigid && fgc_number_of(values, "rest_length") < PIN_LENGTH};
}

static bool build_ties(fgc_build *build, const fgc_value *tethers) {
  fgc_tie *ties = fgc_scene_memory(build, tethers->count, sizeof *ties);
  for (int i = 0; ties && i < tethers->count; i++) {
    ties[i] = tie_of(build->scene, tethers->members[i]);
  }
  build->scene->mechanism->ties = ties;
  return ties != NULL;
}

static bool has_body_forces(const fgc_scene *scene) {
  bool found = scene->well_count > 0 || scene->action_size > 0;
  for (int i = 0; i < scene->body_count; i++) {
    bool moves = scene->mechanism->mounts[i].link >= scene->mechanism->base_count;
    found |= moves && scene->bodies[i].drag + scene->bodies[i].angular_drag > 0;
  }
  return found;
}

bool fgc_build_mechanism(fgc_build *build) {
  const fgc_value *root = build->compiler.root;
  if (!fgc_is_mechanism(root)) {
    return true;
  }
  build->scene->mechanism = fgc_scene_memory(build, 1, sizeof(fgc_mechanism));
  if (!build->scene->mechanism) {
    return false;
  }
  build->scene->mechanism->thorough = fgc_setting_flag(fgc_member(root, "physics"), "thorough");
  return fgc_build_links(build) && fgc_build_pieces(build) &&
         build_floor(build, fgc_member(root, "bodies")) &&
         build_ties(build, fgc_member(root, "tethers"));
}

static bool add_channel(fgc_build *build, fgc_joint *joint, const fgc_value *motor) {
  fgc_scene *scene = build->scene;
  if (scene->action_size == FGC_MOST_CHANNELS) {
    return fgc_complain(motor, "too_many", "takes the action past its limit of %d channels",
                        FGC_MOST_CHANNELS);
  }
  fgc_point range = fgc_setting_point(motor, "range");
  joint->channel = scene->action_size++;
  scene->mechanism->links[joint->link].channel = joint->channel;
  fgc_channel *channel = &build->channels[joint->channel];
  *channel = (fgc_channel){.low = range.x, .high = range.y};
  build->uses[joint->channel].role = FGC_ROLE_OTHER;
  memcpy(channel->name, joint->name, strlen(joint->name) + 1);
  return true;
}

bool fgc_install_motors(fgc_build *build) {
  fgc_mechanism *mechanism = build->scene->mechanism;
  if (!mechanism) {
    return true;
  }
  mechanism->has_body_forces = has_body_forces(build->scene);
  for (fgc_joint *joint = mechanism->joints; joint < mechanism->joints + mechanism->joint_count;
       joint++) {
    const fgc_value *values = fgc_setting_item(build->compiler.root, "joints", joint->index);
    joint->name = fgc_scene_text(build, fgc_setting_text(values, "name"));
    const fgc_value *motor = fgc_member(values, "motor");
    if (fgc_present(motor) && !add_channel(build, joint, motor)) {
      return false;
    }
  }
  return fgc_compiler_ok(&build->compiler);
}

// Adding zero turns a negative zero positive, as rows require.
void fgc_start_joints(const fgc_build *build, uint32_t *row) {
  const fgc_scene *scene = build->scene;
  for (int i = 0; i < fgc_joint_count_of(scene); i++) {
    const fgc_joint *joint = &scene->mechanism->joints[i];
    const fgc_value *values = fgc_setting_item(build->compiler.root, "joints", joint->index);
    fgc_link *link = &scene->mechanism->links[joint->link];
    link->position_word = scene->layout.joints + i * FGC_JOINT_WORDS + FGC_JOINT_Q;
    link->speed_word = scene->layout.joints + i * FGC_JOINT_WORDS + FGC_JOINT_V;
    ((float *)row)[link->position_word] = fgc_setting_number(values, "q") + 0.0F;
    ((float *)row)[link->speed_word] = fgc_setting_number(values, "v") + 0.0F;
  }
}
