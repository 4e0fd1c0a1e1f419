include { ASSEMBLE } from '../modules/local/assemble'
include { BUILD_DATASETS } from '../modules/local/build_datasets'
include { FEATURES } from '../modules/local/features'
include { FIT } from '../modules/local/fit'
include { takeRefusal } from './utils/messages'
include { publishOnSuccess ; unwritable } from './utils/outdir'
include { json ; missingFile ; readJson ; staged } from './utils/tasks'

// The families train side by side.
workflow TRAINING {
    take:
    unchecked_plan
    outdir
    code

    main:
    def run = workflow
    def folder = file(outdir, glob: false)
    def manifest = folder.resolve('modelset.json')
    def plan = unchecked_plan.map { planned ->
        def taken = manifest.exists() && !run.resume ? "${outdir} already holds trained models: choose another --outdir, or delete that one" : null
        def problem = missingFile(planned.families.values().collect { family -> family.training }) ?: unwritable(folder) ?: taken
        def replaced = ((manifest.exists() ? readJson(manifest).files : null) ?: []) + planned.evaluations + manifest.name
        problem ? error("rnasift: error: ${problem}") : publishOnSuccess(run, outdir, replaced)
        planned
    }

    // [meta, task], with the family as the id
    def inputs = plan.flatMap { planned -> planned.families.collect { name, family -> [[id: name], staged(family.training)] } }
    BUILD_DATASETS(inputs.map { meta, task -> [meta, task.files] }, inputs.map { _meta, task -> task.request }, code)
    BUILD_DATASETS.out.refusal.subscribe { refusal -> error(takeRefusal(refusal)) }
    def shards = BUILD_DATASETS.out.shards.map { meta, paths -> [meta, paths instanceof List ? paths : [paths]] }

    def jobs = shards
        .join(BUILD_DATASETS.out.feature_file)
        .combine(plan)
        .flatMap { meta, paths, feature_file, planned ->
            paths.collect { shard -> [[meta + [shards: paths.size()], shard, meta.id, feature_file], json(planned.families[meta.id].features)] }
        }
    FEATURES(jobs.map { job -> job[0] }, jobs.map { job -> job[1] }, code)
    def features = FEATURES.out.table
        .map { meta, table -> [groupKey(meta.subMap('id'), meta.shards), table] }
        .groupTuple(sort: { table -> table.name })
        .map { key, tables -> [key.target, tables] }

    def fitting = inputs.join(shards).join(features)
    FIT(fitting.map { meta, task, paths, tables -> [meta, task.files, paths, tables] }, fitting.map { each -> each[1].request }, code)

    def fitted = FIT.out.models.map { _meta, models -> models }.collect(sort: { models -> models.name })
    ASSEMBLE(plan.map { planned -> json(planned.assemble + [name: folder.name]) }, fitted, code)
}
