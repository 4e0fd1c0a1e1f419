include { ASSEMBLE } from '../modules/local/assemble'
include { BUILD_DATASETS } from '../modules/local/build_datasets'
include { CIRCRNA_FEATURES } from '../modules/local/circrna_features'
include { FIT } from '../modules/local/fit'
include { PLAN } from '../modules/local/plan'
include { PTRNA_FEATURES } from '../modules/local/ptrna_features'
include { refuse ; takeRefusal } from './utils/messages'
include { outdirProblem ; publishOnSuccess } from './utils/outdir'
include { existingFile ; givenFiles ; json ; needsBedtools ; readJson ; referenceFiles ; withFiles } from './utils/tasks'

// The two families train side by side. Neither is given the other's labels, so changing one does not repeat the other.
workflow TRAINING {
    take:
    parameters
    code

    main:
    def outdir = file(parameters.outdir, glob: false)
    def manifest = outdir.resolve('modelset.json')
    def problem = outdirProblem(parameters.outdir, [], [])
    if (problem) {
        refuse(problem)
    }
    if (manifest.exists() && !workflow.resume) {
        refuse("${parameters.outdir} already holds trained models: choose another --outdir, or delete that one")
    }
    def references = referenceFiles(parameters)
    def others = (parameters.other_circles ?: '').tokenize(',').collect { name -> existingFile('other_circles', name.trim()) }
    def labels = [
        circrna: givenFiles(parameters, ['circles', 'noncoding']) + [other_circles: others],
        ptrna: givenFiles(parameters, ['rnas']),
    ]
    def settings = parameters.subMap('recipe', 'species', 'stem_sample', 'test_chromosomes', 'exclude_chromosomes')

    def earlier_models = manifest.exists() ? readJson(manifest).files : []
    def evaluations = labels.keySet().collect { family -> family + '.evaluation.json' }
    publishOnSuccess(workflow, parameters.outdir, earlier_models + evaluations + manifest.name)

    def planning = withFiles(parameters.subMap('mode', 'classifiers'), references + labels.circrna + labels.ptrna)
    PLAN(planning.request, planning.files, [], code)
    def plan = PLAN.out.plan.map { path -> readJson(path) }

    // [meta, request, files], with the family as the id
    def inputs = plan.flatMap { planned ->
        planned.classifiers.collect { family, classifiers ->
            def given = withFiles(settings + [classifiers: classifiers], references + labels[family])
            [[id: family], given.request, given.files]
        }
    }
    def building = inputs.multiMap { meta, request, files ->
        data: [meta, files]
        request: request
    }
    BUILD_DATASETS(building.data, building.request, needsBedtools(references), code)
    PLAN.out.refusal.mix(BUILD_DATASETS.out.refusal).subscribe { refusal -> error(takeRefusal(refusal)) }
    def shards = BUILD_DATASETS.out.shards.map { meta, paths -> [meta, paths instanceof List ? paths : [paths]] }

    def jobs = shards
        .join(BUILD_DATASETS.out.feature_file)
        .flatMap { meta, paths, feature_file ->
            paths.collect { shard -> [[id: shard.baseName, family: meta.id, shards: paths.size()], shard, feature_file] }
        }
    def feature_settings = plan.map { planned -> json(planned.feature_settings) }
    CIRCRNA_FEATURES(jobs.filter { job -> job[0].family == 'circrna' }, feature_settings, code)
    PTRNA_FEATURES(jobs.filter { job -> job[0].family == 'ptrna' }, feature_settings, code)
    def features = CIRCRNA_FEATURES.out.table
        .mix(PTRNA_FEATURES.out.table)
        .map { meta, table -> [groupKey(meta.family, meta.shards), table] }
        .groupTuple(sort: { table -> table.name })
        .map { family, tables -> [[id: family.toString()], tables] }

    def fitting = inputs
        .join(shards)
        .join(features)
        .multiMap { meta, request, files, paths, tables ->
            data: [meta, files, paths, tables]
            request: request
        }
    FIT(fitting.data, fitting.request, code)

    def fitted = FIT.out.models.map { _meta, folder -> folder }.collect(sort: { folder -> folder.name })
    ASSEMBLE(json(parameters.subMap('recipe', 'species') + [name: outdir.name]), fitted, code)
}
