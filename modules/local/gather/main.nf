process GATHER {
    tag "${meta.id}"
    label 'process_low'
    label 'publishes'
    container "${task.ext.registry}/rnasift-base:${workflow.manifest.version}"
    conda "${moduleDir}/environment.yml"

    input:
    tuple val(meta), path(samples), path(scored, stageAs: 'scored/*'), path(features, stageAs: 'features/*')
    val code

    output:
    tuple val(meta), path('results/**'), emit: tables
    tuple val(meta), path('cohort.zip'), emit: cohort

    script:
    """
    gather_results.py --cpus ${task.cpus} --samples ${samples} \\
        --scored scored --features features --cohort cohort.zip --outdir results
    """

    stub:
    """
    mkdir -p results/sample
    touch results/sample/sample.scores.tsv cohort.zip
    """
}
