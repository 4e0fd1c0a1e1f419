process REPORT {
    tag "${meta.id}"
    label 'process_low'
    label 'publishes'
    container "${task.ext.registry}/rnasift-score:${workflow.manifest.version}"
    conda "${moduleDir}/environment.yml"

    input:
    tuple val(meta), path(samples), path(scored, stageAs: 'scored/*')
    stdin
    val code

    output:
    tuple val(meta), path('results/*/*.report.html'), emit: explorers
    tuple val(meta), path('overview.json'), emit: overview

    script:
    """
    write_reports.py --cpus ${task.cpus} --samples ${samples} --scored scored --overview overview.json --outdir results
    """

    stub:
    """
    mkdir -p results/sample
    touch results/sample/sample.report.html overview.json
    """
}
